"""spaCy's tagger and parser, run from their weights as large matrix products."""
