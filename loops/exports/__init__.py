"""The files that a loop downloads as."""
