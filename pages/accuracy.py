from tattr.ui import shell

with shell.page("accuracy", "?") as view:
    view.corpus
