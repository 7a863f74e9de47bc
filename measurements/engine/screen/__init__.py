"""Where the screen is in each frame, its light and its refresh: one clean picture for each game frame."""
