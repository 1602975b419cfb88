"""Translations of a work to rows of matching sentences."""
