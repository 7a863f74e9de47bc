"""Imprints, licences, credits, citations and data files, shared by every kind of page."""
