"""Pages and files for anyone, with no account."""
