"""Guesses at the marks that a contributor would make."""
