"""Translated or original? Texts are counted in shards, then judged by the usual folds and models."""
