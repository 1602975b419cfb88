from tattr.ui import shell

with shell.page("corpus", "?") as view:
    view.corpus
