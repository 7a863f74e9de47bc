"""Show what the engine saw in one capture, measured or refused. Imports no Django.

Only `cutting`, `drawn_video` and `tried` load a decoder, so the web process can use the rest.
"""
