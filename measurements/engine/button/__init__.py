"""The moments at which the button's contact closes, each with its own doubt."""
