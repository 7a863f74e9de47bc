"""The commands that need no database: measure, probe and submit. Imports no Django."""
