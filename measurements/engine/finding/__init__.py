"""Find the marks that a contributor left out, from a few seconds of the video."""
