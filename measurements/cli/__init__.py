"""The commands that need no database: measure, inspect, probe and submit. Imports no Django."""
