"""The cached front door that pages, commands and notebooks call: one module a question."""
