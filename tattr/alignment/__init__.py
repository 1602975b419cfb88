"""Translations of a work to rows of matching sentences.

`candidates` finds what may match. `search` finds a pair's path by a scorer from `scorers`, and `filters`
drops what is mere likeness. `pivots` chooses the pairs, with `neighbours`, and `rows` merges their paths,
by a `quorum` if there are many. `gaps` says which empty cells to doubt. Start at `align`.
"""
