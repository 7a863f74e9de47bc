"""Run the whole site on one machine."""
