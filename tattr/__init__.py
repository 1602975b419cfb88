"""Tattr: explore a translator's style."""
