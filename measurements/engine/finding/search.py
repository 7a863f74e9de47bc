"""Look through a video, a few seconds at a time, for the marks that are missing."""

import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.finding.button import find_buttons
from measurements.engine.finding.character import Candidate, find_candidates
from measurements.engine.finding.game import GameFrames, Jumper
from measurements.engine.finding.lamp import find_lamp
from measurements.engine.finding.leads import Place, take_leads
from measurements.engine.finding.rate import find_rates
from measurements.engine.finding.sample import FLICKER_SHOTS, Opening, Sample
from measurements.engine.finding.screen import find_screens
from measurements.engine.finding.tuning import TUNING
from measurements.engine.refusal import Refusal
from measurements.engine.screen.shots import Shot
from measurements.engine.setup import Box, ButtonMark, CharacterMark, Corners, Marks, Point
from measurements.engine.trace import Tried, TriedName
from measurements.engine.video.capture import Capture
from measurements.engine.video.regions import box_corners, transform

NO_JUMP = (
    "Nothing on the screen is seen to stand and then jump. Begin the capture with a few plain standing "
    "jumps, half a second apart, with the whole screen in shot; or mark the character yourself."
)
NO_BUTTON = (
    "Nothing beside the screen is pressed or lights up before the character jumps. Film so that the jump "
    "button is in shot and the thumb leaves some of it in view; or mark the button yourself."
)
TWINS = (
    "Two things on the screen jump alike at every press, so it is not known which is the character. "
    "Mark the character yourself."
)


@dataclass(frozen=True)
class Guess:
    """Marks that fit one sample, and what else the button and the game's rate may be."""

    marks: Marks
    other_buttons: tuple[ButtonMark, ...] = ()
    other_rate: float | None = None


class Search:
    def __init__(
        self,
        capture: Capture,
        given: Marks,
        tried: list[Tried],
        progress: Callable[[float], None] | None = None,
    ) -> None:
        """Each mark that is tried is added to `tried`. `progress` goes from 0 to 1 for each sample."""
        self._progress = progress
        self._capture, self._given, self._tried = capture, given, tried
        self._whole = np.array(box_corners((0, 0, capture.width - 1, capture.height - 1)), float)
        self.partial = given  # the most that has been found, for a person to finish
        self.refusal = Refusal("no_character", NO_JUMP)  # why there are no more guesses
        self.looks_padded = False

    def guesses(self) -> Iterator[Guess]:
        """The likeliest first. Raises Refusal if there are two characters."""
        for start, seconds in self._stretches():
            for corners in self._screens(start):
                yield from self._in_sample(start, seconds, corners)

    def _stretches(self) -> Iterator[tuple[int, float]]:
        times = self._capture.times
        first = self._given.character.frame if self._given.character else 0
        yield first, TUNING.first_seconds
        after, last = times[first] + TUNING.first_seconds - 1, times[-1] - TUNING.later_seconds
        count = int(np.ceil((times[-1] - after - 1) / (TUNING.later_seconds - 1)))  # they overlap by a jump
        covering = np.linspace(after, max(last, after), max(count, 0))
        opening, rest = covering[: TUNING.opening_samples], covering[TUNING.opening_samples :]
        spread = rest[np.linspace(len(rest) - 1, 0, min(len(rest), TUNING.spread_samples + 1), dtype=int)]
        for time in (*opening, *sorted(spread[: TUNING.spread_samples])):
            yield int(np.searchsorted(times, time)), TUNING.later_seconds

    def _screens(self, start: int) -> list[Array]:
        if self._given.screen:
            return [np.array(self._given.screen, float)]
        with Opening(self._capture, start) as opening:
            found = find_screens(opening.still()) if opening.frames else []
        # With no bezel in shot, the game may fill the picture.
        return [(corners + 0.5) * opening.scale - 0.5 for corners in found] or [self._whole]

    def _in_sample(self, start: int, seconds: float, corners: Array) -> list[Guess]:
        given = self._given
        with ExitStack() as files, Opening(self._capture, start) as opening:
            if len(opening.frames) < FLICKER_SHOTS:
                return []
            sample = Sample(opening, corners, seconds, files, self._progress)
            self._note("screen", start, corners, "given" if given.screen else "a screen")
            rate, other_rate = (given.game_fps, None) if given.game_fps else find_rates(sample)
            found = replace(given, screen=_corners(corners), game_fps=rate)
            if given.character and given.button:
                return [Guess(found, other_rate=other_rate)]
            if not self.partial.screen and not np.array_equal(corners, self._whole):
                self.partial = replace(given, screen=found.screen)
            game = GameFrames(sample, rate)
            self.looks_padded |= game.assembler.looks_padded() or game.assembler.cadence.looks_blended()
            guesses = [
                self._guess(sample, game, jumper, found) for jumper in self._jumpers(sample, game, start)
            ]
        return [replace(guess, other_rate=other_rate) for guess in guesses if guess]

    def _jumpers(self, sample: Sample, game: GameFrames, start: int) -> list[Jumper]:
        marked = self._given.character
        if len(game.frames) < 2 * FLICKER_SHOTS:
            return []
        if marked and marked.frame == start:
            square = sample.screen.from_stored(transform(self._capture.to_stored, box_corners(marked.box)))
            return list(filter(None, [game.follow_marked(square.mean(0), np.ptp(square, axis=0))]))
        jumpers: list[Jumper] = []
        for candidate in find_candidates(game.frames, game.fps)[: TUNING.most_characters]:
            # Following more is slow, and only one that may be a twin or a second try is worth it.
            if jumpers and candidate.merit < TUNING.least_merit_share * max(one.merit for one in jumpers):
                break
            if any(candidate.is_near(one.candidate) for one in jumpers):
                continue
            jumper = game.follow(candidate)
            jumpers += [jumper] if jumper else []
            shot, box = _placed(sample, game, candidate)
            self._note("character", shot.index, box_corners(box), "jumps" if jumper else "does not jump")
        jumpers.sort(key=lambda jumper: -jumper.merit)
        if not marked and any(other.is_twin_of(jumpers[0]) for other in jumpers[1:]):
            raise Refusal("no_character", TWINS)
        return jumpers[: TUNING.most_jumpers]

    def _guess(self, sample: Sample, game: GameFrames, jumper: Jumper, found: Marks) -> Guess | None:
        shot = sample.shots[0]
        if not found.character:
            shot, box = _placed(sample, game, jumper.candidate)
            screen = _corners(sample.moved(sample.corners, shot))
            found = replace(found, screen=screen, character=CharacterMark(shot.index, box))
        if found.button:
            moved = sample.moved(np.array(box_corners(found.button.box)), shot)
            return Guess(replace(found, button=replace(found.button, box=_box(moved, sample.capture))))
        leads, beside = take_leads(sample, jumper.takeoffs), sample.beside_screen()
        places = [find_lamp(leads, beside), *find_buttons(leads, beside)] if leads and beside.any() else []
        buttons = [_button(sample, place, shot) for place in places if place][: TUNING.most_buttons]
        for button in buttons:
            self._note(
                "button",
                shot.index,
                box_corners(button.box),
                "lights" if button.indicator == "light" else "moves",
            )
        if not buttons:
            self.partial, self.refusal = found, Refusal("no_input", NO_BUTTON)
            return None
        return Guess(replace(found, button=buttons[0]), tuple(buttons[1:]))

    def _note(self, name: TriedName, frame: int, corners: Array | Sequence[Point], verdict: str) -> None:
        self._tried.append(Tried(name, frame, _corners(np.array(corners)), verdict))


def _placed(sample: Sample, game: GameFrames, candidate: Candidate) -> tuple[Shot, Box]:
    """The capture frame that shows a candidate, and its box there."""
    at = bisect.bisect([shot.time for shot in sample.shots], game.times[candidate.frame])
    shot = sample.shots[min(at, len(sample.shots) - 1)]
    square = np.array(
        box_corners((*(candidate.centre - candidate.size / 2).tolist(), *candidate.size.tolist()))
    )
    in_picture = transform(np.linalg.inv(sample.capture.to_stored), sample.screen.to_stored(square))
    return shot, _box(sample.moved(in_picture, shot), sample.capture)


def _button(sample: Sample, place: Place, shot: Shot) -> ButtonMark:
    square = (place.centre + 0.5 + place.side / 2 * np.array([(-1, -1), (1, 1)])) * sample.room_scale - 0.5
    return ButtonMark(
        "light" if place.is_lamp else "travel", _box(sample.moved(square, shot), sample.capture)
    )


def _box(points: Array, capture: Capture) -> Box:
    limit = np.array([capture.width, capture.height])
    first = np.clip(np.round(points.min(0)), 0, limit - 2).astype(int)
    last = np.clip(np.round(points.max(0)), first + 2, limit).astype(int)
    x, y, width, height = np.append(first, last - first).tolist()
    return x, y, width, height


def _corners(points: Array) -> Corners:
    first, second, third, fourth = ((x, y) for x, y in np.round(points).tolist())
    return first, second, third, fourth
