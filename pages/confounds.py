from tattr.ui import shell

with shell.page("confounds", "?") as view:
    view.corpus
