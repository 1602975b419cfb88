from tattr.ui import shell

with shell.page("fingerprints", "?") as view:
    view.corpus
