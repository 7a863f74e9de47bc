"""The measurements' routes under /api/v1/."""
