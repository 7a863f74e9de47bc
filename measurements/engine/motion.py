"""A track as arrays, with the questions that every protocol asks of it."""

import numpy as np

from measurements.engine.observation import Flag, Track


class Motion:
    def __init__(self, track: Track, character_height: float) -> None:
        self.size = character_height
        self.height = -np.array(track.y)
        self.up = -np.array(track.dy)

    def takeoffs(self) -> list[int]:
        found = []
        n = 3
        while n < len(self.up) - 4:
            if self.up[n] > 0.03*self.size and (self.up[n:n+4] > -0.3).all() and self.up[n+1:n+5].sum() > 0.2 * self.size and self.height[n+3]-self.height[n-3:n].max()>0.15*self.size:
                found.append(n)
                while n < len(self.up) and self.up[n] > -0.5: n += 1
            n += 1
        return found
