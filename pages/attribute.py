from tattr.ui import shell

with shell.page("attribute", "?") as view:
    view.corpus
