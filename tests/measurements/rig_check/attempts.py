"""Attempts at the check, with what a perfect camera would read of them. They need no browser or video."""

import random
from dataclasses import dataclass, replace

from django.core.files.base import ContentFile

from measurements.engine import serial
from measurements.engine.results import JUMP_FIGURES, Reading, Trial
from measurements.rig_check.log import AttemptLog, LoggedPress
from measurements.rig_check.rules import DrawnRules, draw_rules
from measurements.services import rig_checks
from tests.support.runs import finished

BEYOND = (0, 1, -1, 0, 2, 0, 1, -2, 1, -1, 0, 3)
RIG = {"camera": "Phone", "display": "Monitor", "controller": "Pad", "may_export": False, "capture_fps": None}
TIMES = [frame / 240 for frame in range(60_000)]
LEAD_IN = 300  # capture frames before the log begins
DELAY = 10  # capture frames from a game's read to its picture


@dataclass(frozen=True)
class Attempt:
    rules: DrawnRules
    log: AttemptLog

    def trials(self, shift=LEAD_IN):
        return [self._trial(press, shift) for press in self.log.presses]

    def reading(self, trials=None):
        return Reading("mixed", 60.0, tuple(self.trials() if trials is None else trials), has_boundary=True)

    def dropping(self, *frames):
        return replace(self, log=replace(self.log, dropped=frames))

    def _trial(self, press, shift):
        rules, rise = self.rules, press.rise(self.rules)
        trial = Trial(press.kind, shift + 4 * press.frame - round(press.lead_ms * 0.24))
        trial = replace(trial, rise=rise and shift + 4 * rise + DELAY)
        if press.kind != "jump":
            waited = {"buffer_delay": (rules.buffer_delay,) * 2} if press.kind == "buffer" and rise else {}
            return replace(trial, accepted=press.accepted, offsets=(press.offset,), speed=0.7, counts=waited)
        counts = {name: (count, count) for name, count in rules.figures.items() if name in JUMP_FIGURES}
        later = {event: trial.rise + 4 * getattr(rules, event) for event in ("apex", "fall", "landing")}
        response = (trial.rise - trial.input) / 0.24
        return replace(trial, counts=counts, response_ms=response, response_doubt_ms=2, held_ms=150, **later)


def attempt(seed=1, rules=None, *, beyond=BEYOND, is_scripted=False):
    chance = random.Random(seed)
    rules = rules or draw_rules(chance)
    planned = [("jump", None)] * 10
    planned += [(kind, rules.figures[kind] + more) for kind in ("coyote", "buffer") for more in beyond]
    presses, frame = [], 0
    for kind, offset in planned:
        frame += chance.randint(55, 95)
        accepted = not offset or offset <= rules.figures[kind]
        presses.append(
            LoggedPress(frame, frame + 9, chance.randint(0, 16), "keyboard", kind, offset, accepted)
        )
    gaps = [0, *(round(n * 1000 / 60) - round((n - 1) * 1000 / 60) for n in range(1, frame + 90))]
    return Attempt(rules, AttemptLog(tuple(gaps), (), tuple(presses), 1000 / 60, is_scripted))


def misread(trials, kind="buffer", by=2):
    """As by a rig that times every press of that window so many frames out."""
    return [replace(t, offsets=(t.offsets[0] + by,)) if t.kind == kind else t for t in trials]


def handed_in(user, seed=1, **options):
    rules, drawn = rig_checks.draw(user)
    played = attempt(seed, rules, **options)
    return rig_checks.hand_in(user=user, drawn=drawn, log=serial.dump(played.log)), played


def with_clip(check, video=None, **rig):
    video = ContentFile(video or b"the clip of check %d" % check.pk, "IMG_1.MOV")
    digest = rig_checks.runs.sha256_of(video)
    return rig_checks.add_clip(
        contributor=check.contributor, pk=check.pk, video=video, sha256=digest, fields=RIG | rig
    )


def checked(user, seed=1, *, seen=list, is_scripted=False, **rig):
    """A check whose clip has been measured. `seen` changes the trials that the engine read."""
    check, played = handed_in(user, seed, is_scripted=is_scripted)
    finished(with_clip(check, **rig), seen(played.trials()))
    check.refresh_from_db()
    return check
