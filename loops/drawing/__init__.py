"""Frames, diagrams and printed toys as plain shapes, and those shapes as SVG or pixels."""
