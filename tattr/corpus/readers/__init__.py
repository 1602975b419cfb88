"""Files to texts: archives, documents, tables, and what their names say."""
