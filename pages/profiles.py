from tattr.ui import shell

with shell.page("profiles", "?") as view:
    view.corpus
