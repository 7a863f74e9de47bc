"""The character and the view: a position and its doubt for each game frame."""
