"""Token tables to occurrences and counts."""
