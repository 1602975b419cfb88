"""Saved corpora and exported studies."""
