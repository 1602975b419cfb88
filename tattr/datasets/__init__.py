"""Texts to labelled samples, and the folds that keep related samples together."""
