from tattr.ui import shell

with shell.page("translationese", "?") as view:
    view.corpus
