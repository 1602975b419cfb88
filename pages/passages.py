from tattr.ui import shell

with shell.page("passages", "?") as view:
    view.corpus
