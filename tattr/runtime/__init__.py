"""What any layer may use: the cache, parallel work, progress, and where files go."""
