"""Wording that texts share: copies, borrowing and influence."""
