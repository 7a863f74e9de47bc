"""The pages that allauth does not have."""
