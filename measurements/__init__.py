"""Measuring a game's jump, from an uploaded capture to a publication."""
