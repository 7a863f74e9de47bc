"""A check of a rig: rules that the site drew, the browser's log, and the engine's reading of a clip.

The engine never sees the first two. They meet only here, after it has finished.
"""
