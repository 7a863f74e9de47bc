"""The stages that look at pictures. They make one pass, and hold about a second of the video."""
