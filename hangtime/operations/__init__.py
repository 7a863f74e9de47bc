"""Keeping a site running and its data whole: health, metrics, chores, backups and checks."""
