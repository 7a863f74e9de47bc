"""Where things are in each frame. No drawing and no database."""
