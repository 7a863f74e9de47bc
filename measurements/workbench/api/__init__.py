"""The routes under /api/v1/ that need a token."""
