"""Observe a video whose marks are wholly or partly left out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import cv2

from measurements.engine.finding.answers import answered_share
from measurements.engine.finding.propose import SLOWEST_GAME_FPS
from measurements.engine.finding.search import Guess, Search
from measurements.engine.finding.tuning import TUNING
from measurements.engine.observation import Observation
from measurements.engine.observe import observe
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Marks, Setup
from measurements.engine.setup.file import check_fits
from measurements.engine.trace import Trace, Tried
from measurements.engine.trials.recording import Recording
from measurements.engine.video.capture import open_capture
from measurements.engine.video.regions import box_corners

NO_ANSWER = (
    "What looked like the character does not answer what looked like the button, over the whole capture. "
    "Mark them yourself."
)
PADDED = (
    "This file repeats or blends its frames, so it was filmed at a lower rate than it says. Use the camera's "
    "own file, filmed in its slow-motion mode in a bright room."
)


def observe_unmarked(
    video: Path,
    given: Marks,
    progress: Callable[[float], None] | None = None,
    traces: list[Trace] | None = None,
    tried: list[Tried] | None = None,
    searching: Callable[[float], None] | None = None,
) -> Observation:
    """Raises Refusal. Each pass over the video adds to `traces`, and each mark that is tried to `tried`.

    `progress` goes from 0 to 1 for each pass, and `searching` for each stretch that is searched for marks.
    """
    cv2.setNumThreads(0)
    traces, tried = [] if traces is None else traces, [] if tried is None else tried
    refusals: list[Refusal] = []
    with open_capture(
        video, game_fps=given.game_fps or SLOWEST_GAME_FPS, capture_fps=given.capture_fps
    ) as capture:
        check_fits(given, capture.width, capture.height, len(capture.times))
        spare_buttons = max(TUNING.button_frames // len(capture.times) - 1, 1)
        search = Search(capture, given, tried, searching)
        for guess in islice(_with_other_rates(search.guesses(), refusals), TUNING.most_passes):
            setup = guess.marks.whole()
            assert setup
            traces.append(Trace())
            try:
                observation = observe(video, setup, progress, traces[-1], guess.other_buttons[:spare_buttons])
                if (given.character and given.button) or is_sound_guess(observation):
                    return observation
                refusals.append(Refusal("no_character", NO_ANSWER))
            except Refusal as refusal:
                # No other marks would mend the file.
                if refusal.cause in ("capture_rate", "unreadable", "too_large"):
                    raise
                refusals.append(refusal)
            tried += _blamed(traces[-1].setup or setup, refusals[-1])
    if refusals:
        raise refusals[0]
    raise Refusal("capture_rate", PADDED) if search.looks_padded else search.refusal


def _blamed(setup: Setup, refusal: Refusal) -> list[Tried]:
    frame, verdict = setup.character.frame, "fails over the whole capture"
    if refusal.cause == "no_input":
        return [Tried("button", frame, tuple(box_corners(setup.button.box)), verdict)]
    if refusal.cause == "no_character":
        return [Tried("character", frame, tuple(box_corners(setup.character.box)), verdict)]
    return []


def _with_other_rates(guesses: Iterator[Guess], refusals: list[Refusal]) -> Iterator[Guess]:
    for guess in guesses:
        yield guess
        if guess.other_rate and refusals[-1].cause == "bad_setup":
            yield replace(guess, marks=replace(guess.marks, game_fps=guess.other_rate))


def is_sound_guess(observation: Observation) -> bool:
    """Whether the character answers the button, and with whole jumps, as scenery seldom does."""
    recording = Recording(observation)
    motion, contacts = recording.motion, observation.contacts
    takeoffs = [float(motion.time[frame]) for frame in motion.takeoffs()]
    level = [
        flight
        for flight in (jump.flight for jump in recording.jumps)
        if flight.landing and flight.ground is not None and flight.floor == flight.ground
    ]
    is_answered = answered_share(contacts, takeoffs, 1 / recording.fps) >= TUNING.least_answered
    return is_answered and len(level) >= min(TUNING.least_whole_jumps, len(contacts))
