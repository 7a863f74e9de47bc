"""Put the character and the view together into a track in the game's world."""

import math
from array import array

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import Flag
from measurements.engine.screen.pictures import Picture
from measurements.engine.tracking.character import CharacterTracker
from measurements.engine.tracking.ledges import LedgeFinder
from measurements.engine.tracking.tuning import TUNING
from measurements.engine.tracking.turning import Turn, pivot_steps
from measurements.engine.tracking.view import ViewTracker

_COLUMNS = ("x", "y", "dx", "dy", "feet", "change", "unlike", "view_x", "view_y", "dy_doubt", "stretch")


class Tracker:
    def __init__(self, marked: Picture, *, find_ledges: bool) -> None:
        self._screen = marked.screen
        self._character = CharacterTracker(marked)
        self._view = ViewTracker(marked)
        self._find_ledges = find_ledges
        self.ledges = LedgeFinder(self._screen)
        self._values, self._places = array("d"), array("d")
        self.ticks, self.flags = array("d"), array("B")
        self._turns: dict[int, Turn] = {}  # by game frame, in the world

    @property
    def columns(self) -> dict[str, Array]:
        """The track's measurements, by the names of its fields."""
        columns = dict(zip(_COLUMNS, np.reshape(self._values, (-1, len(_COLUMNS))).T.copy(), strict=True))
        turning = np.array(list(self._turns), int)
        for run in np.split(turning, 1 + np.flatnonzero(np.diff(turning) > TUNING.turning_pause + 1)):
            if len(run):
                self._place_pivot(columns, list(range(run[0], run[-1] + 1)))
        return columns

    @property
    def places(self) -> Array:
        """Where the character is on the screen in each game frame."""
        return np.reshape(self._places, (-1, 2))

    def add(self, picture: Picture) -> None:
        before, fix = self._view.view, None
        if picture.is_clean(self._character.expected, self._screen.character_size * (0.5, 0.8)):
            fix = self._character.follow(picture)
            after_gap = bool(self.flags) and bool(self.flags[-1] & Flag.GAP)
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
            self._values.extend([*place, 0, 0, place[1], 1, 1, *view, 0, 0])
        else:
            if fix.step is not None:
                step = fix.step + view - before
            else:
                step = place - self._values[-len(_COLUMNS) :][:2] if self._values else np.zeros(2)
            if fix.turn:
                self._turns[len(self.flags)] = Turn(fix.turn.angle, fix.turn.about + before)
            doubt = math.hypot(fix.doubt, self._view.doubt)
            feet = fix.feet + view[1]
            self._values.extend([*place, *step, feet, fix.change, fix.unlike, *view, doubt, fix.stretch])
            if self._find_ledges:
                self.ledges.look(picture, len(self.flags), fix.position, view, self._view.ground_odds)
        self.ticks.append(picture.tick)
        self._places.extend(self._character.position)
        self.flags.append(flags | (Flag(0) if picture.is_placed else Flag.SHAKEN))

    def _place_pivot(self, columns: dict[str, Array], frames: list[int]) -> None:
        """Through a somersault, the character is where its pivot is."""
        steps = pivot_steps(
            [self._turns.get(n, Turn(0, np.zeros(2))) for n in frames],
            np.column_stack([columns["dx"][frames], columns["dy"][frames]]),
        )
        if steps is None:
            columns["change"][[n for n in frames if n in self._turns]] = 1  # a change of pose like any other
            return
        before = frames[0] - 1
        columns["dx"][frames], columns["dy"][frames] = steps.T
        for name, step in (("x", "dx"), ("y", "dy"), ("feet", "dy")):
            columns[name][frames] = columns[name][before] + np.cumsum(columns[step][frames])
        columns["unlike"][frames] = columns["unlike"][before]
