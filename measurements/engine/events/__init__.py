"""Flights, and the game frames that each event may be. No video is needed."""
