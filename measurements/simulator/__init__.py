"""A small platform game, and a simulated high-speed camera that films it. Imports no Django.

`film.film` is the way in, and `options` lists what can be varied. The rest is private:

scripts -> game -> scene -> panel ------+-> sensor -> saving      the video
           presses -> controller, room -+
scripts -> truth                                                  what is really in it
"""
