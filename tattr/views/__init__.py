"""Results to charts, HTML and files."""
