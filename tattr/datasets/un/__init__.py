"""The UN Parallel Corpus: from its XML to sentences labelled with the direction of translation."""
