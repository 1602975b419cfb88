"""Texts to token tables."""
