"""Files to texts and metadata."""
