"""The read API. Anyone may use it, and it shows an editor no more than it shows a stranger."""
