"""Put the character and the view together into a track in the game's world."""

from array import array

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import Flag, Track
from measurements.engine.pixels.character import CharacterTracker
from measurements.engine.pixels.clock import Clock
from measurements.engine.pixels.ledges import LedgeFinder
from measurements.engine.pixels.pictures import Picture
from measurements.engine.pixels.view import ViewTracker

_COLUMNS = ("x", "y", "dx", "dy", "feet", "change", "unlike", "view_x", "view_y")


class Tracker:
    def __init__(self, marked: Picture, *, find_ledges: bool) -> None:
        self._screen = marked.screen
        self._character = CharacterTracker(marked)
        self._view = ViewTracker(marked)
        self._find_ledges = find_ledges
        self.ledges = LedgeFinder(self._screen)
        self._values, self._ticks, self._rows, self._flags = array("d"), array("d"), array("d"), array("B")

    def add(self, picture: Picture) -> None:
        before, row = self._view.view, float(self._character.position[1])
        height = self._screen.character_size[1]
        fix = None
        if picture.is_clean(row - height, row + 1.5 * height):
            fix = self._character.follow(picture)
            after_gap = bool(self._flags) and bool(self._flags[-1] & Flag.GAP)
            afresh = fix is not None and fix.step is None and not after_gap
            flags = self._view.follow(picture, fix.position if fix else None, afresh=afresh)
            flags |= Flag.LOST if fix is None else Flag(0)
        else:
            self._character.skip()
            self._view.skip()
            flags = Flag.GAP
        view = self._view.view
        place = self._character.position + view
        if fix is None:
            self._values.extend([*place, 0, 0, place[1], 1, 1, *view])
        else:
            if fix.step is not None:
                step = fix.step + view - before
            else:
                step = place - self._values[-len(_COLUMNS) :][:2] if self._values else np.zeros(2)
            self._values.extend([*place, *step, fix.feet + view[1], fix.change, fix.unlike, *view])
            if self._find_ledges:
                self.ledges.look(picture, len(self._flags), fix.position, view, self._view.ground_odds)
        self._ticks.append(picture.tick)
        self._rows.append(self._character.position[1])
        self._flags.append(flags)

    def finish(self, clock: Clock, capture_times: Array, off_cadence: Array) -> Track:
        """The clock now knows what came later too, so every frame is timed again."""
        ticks = np.array([clock.tick_near(tick) for tick in self._ticks])
        depths = np.array(self._rows) / self._screen.height
        marked_depth = self._screen.character_centre[1] / self._screen.height
        shown = np.searchsorted(capture_times, ticks + clock.scan_seconds * (depths - 0.5))
        blocks = np.clip(ticks // clock.block_seconds, 0, len(off_cadence) - 1).astype(int)
        flags = np.array(self._flags) | off_cadence[blocks] * int(Flag.OFF_CADENCE)
        columns = np.round(np.reshape(self._values, (-1, len(_COLUMNS))), 2).T
        return Track(
            time=tuple(np.round(ticks + clock.scan_seconds * (marked_depth - 0.5), 5).tolist()),
            shown=tuple(np.minimum(shown, len(capture_times) - 1).tolist()),
            flags=tuple(flags.tolist()),
            **{name: tuple(column.tolist()) for name, column in zip(_COLUMNS, columns, strict=True)},
        )
