"""A small platform game, and a simulated high-speed camera that films it. Imports no Django.

`film.film` is the way in, and `options` lists what can be varied. The rest is private:

scripts, acts -> loose -> game -> scene -> panel ------+-> sensor -> saving      the video
                          presses -> controller, room -+
scripts -> truth, sorting -> sight, motion, answers                              what is really in it
"""
