"""Tattr: explore a translator's style."""

__version__ = "0.1.0"
