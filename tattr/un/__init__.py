"""The UN Parallel Corpus to direction-labelled texts."""
