"""Samples, folds, classifiers and what is learned from them."""
