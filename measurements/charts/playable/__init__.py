"""A pool's figures as the values that the game in the browser plays."""
