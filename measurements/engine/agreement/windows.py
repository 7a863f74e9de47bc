"""A window from accepted and refused presses, and one figure from several speeds or cases."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from measurements.engine.agreement.advice import advise, in_words
from measurements.engine.agreement.causes import TrialCount, explain
from measurements.engine.agreement.counts import EXACT_TRIALS
from measurements.engine.agreement.words import counted, frames
from measurements.engine.results import Bounds, Figure, Finding, Press, Trial
from measurements.engine.trials.offsets import ANCHORS

EDGE_TRIES = 2
TOO_BLURRED = (
    "Presses near the limit came out both ways, but the picture does not time them well enough to say "
    "that the game is unsteady."
)
# Games set windows of a few frames. One that takes every press for this many may have no limit at all.
LONGEST_USUAL = 15
KEPT = (
    "No limit was found: every press was accepted, up to {reach} before landing. The game may keep a held "
    "press for ever. Try letting go before the landing, and file that as a case of its own."
)
UNPLACED = {
    "left": "The ledge's boundary is not placed to one frame, so more presses will not close this. Creep off "
    "the ledge again in smaller steps, and rest for half a second after each.",
    "landing": "The picture does not settle the landing to one frame, so more presses will not close this. "
    "Film closer, so that the character is larger.",
}
_UNBOUNDED = 10**6


def usable(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.offsets and trial.accepted is not None]


def window(trials: Sequence[Trial], where: Callable[[str], str], *, may_be_nil: bool = True) -> Figure:
    """`where` finishes "presses ..." for an amount such as "6 or 7 frames".

    A window of 0 needs no accepted press, unless the game may be discarding them all.
    """
    accepted = [trial.offsets for trial in trials if trial.accepted]
    refused = [trial.offsets for trial in trials if _is_telling_refusal(trial)]
    least = max([0, *map(min, accepted)])
    most = min(map(max, refused)) - 1 if refused else None
    figure = Figure(
        "open",
        least,
        most,
        len(trials),
        presses=tuple(Press(trial.offsets, bool(trial.accepted)) for trial in trials),
        seen_on_camera=_seen_on_camera(trials, least),
    )
    is_nil = may_be_nil and most == 0
    if most is None:
        later = where(f"{least + 1} or more frames")
        needs = f"No limit was found: no press was refused. Add presses {later}."
        if len(trials) >= EXACT_TRIALS and least >= LONGEST_USUAL and trials[0].kind == "buffer":
            return replace(figure, needs=KEPT.format(reach=frames((least, least))))
    elif least > most and not _contradict(loose := [_loosened(trial) for trial in trials]):
        wide = window(loose, where, may_be_nil=may_be_nil)
        return replace(figure, min=wide.min, max=wide.max, needs=TOO_BLURRED)
    elif least > most:
        values = Counter(
            [min(a) for a in accepted if min(a) > most] + [max(r) - 1 for r in refused if max(r) <= least]
        )
        return replace(figure, status="disagree", min=most, max=least, values=tuple(sorted(values.items())))
    elif not accepted and not is_nil:
        nearer = where(frames((min(most, 1), most)) if most else "less than a frame")
        needs = f"Every press was refused, so the limit is nearer than any of them. Add presses {nearer}."
    elif least < most:
        needs = f"Add presses {where(frames((least + 1, most)))}."
    elif (least + 1,) not in refused or ((least,) not in accepted and not is_nil):
        # Presses that may belong to either of two frames cannot close a window alone.
        wider = (least, least + 1) if (least + 1,) not in refused else (max(least - 1, 0), least)
        figure = replace(figure, min=wider[0], max=wider[1])
        needs = (
            f"The nearest presses fell between two frames. Add presses {where(frames((least, least + 1)))}."
        )
    elif thin := [
        at for at, side in ((least, accepted), (least + 1, refused))[is_nil:] if not _is_tried(at, side)
    ]:
        needs = (
            f"Each side of the limit must be tried twice. Add presses {where(frames((thin[0], thin[-1])))}."
        )
    elif (tries := sum(sum(trial.offsets) >= 0 for trial in trials)) < EXACT_TRIALS:
        # A press that most likely took effect on the ground was no try at the window.
        more = counted(EXACT_TRIALS - tries, "more press", "more presses")
        needs = f"Add {more}, about {where(frames((least, least + 1)))}."
    else:
        return replace(figure, status="exact")
    if len(trials) >= EXACT_TRIALS and most is not None and (cure := _unplaced(trials)):
        return replace(figure, needs=cure)
    advice = advise(trials, (figure.min or 0, figure.max), EXACT_TRIALS, EDGE_TRIES)
    return replace(figure, needs=f"{needs} {in_words(advice)}", advice=advice)


def _unplaced(trials: Sequence[Trial]) -> str:
    """No number of presses closes a window if what they are counted from is never settled."""
    anchor = ANCHORS[trials[0].kind]
    return UNPLACED[anchor] if all(anchor in trial.slack for trial in trials) else ""


def explain_window(
    name: str, figure: Figure, trials: Sequence[Trial], period_ms: float, *, has_timestep: bool
) -> list[Finding]:
    if figure.status != "disagree" or figure.min is None or figure.max is None:
        return []
    values = []
    for trial in trials:
        at = " or ".join(map(str, trial.offsets))
        if trial.accepted and min(trial.offsets) > figure.min:
            values.append(TrialCount(trial, (figure.max, _UNBOUNDED), f"accepted at {at}", is_outcome=True))
        elif _is_telling_refusal(trial) and max(trial.offsets) <= figure.max:
            values.append(TrialCount(trial, (0, figure.min), f"refused at {at}", is_outcome=True))
    return [explain(name, values, period_ms, has_timestep=has_timestep)]


def combine(parts: Sequence[Figure], deciding: Sequence[Figure]) -> Figure:
    """One figure that spans the `deciding` parts, and lists them all."""
    statuses = {part.status for part in deciding}
    least = min(part.min or 0 for part in deciding)
    tops = [part.max for part in deciding if part.max is not None]
    most = max(tops) if len(tops) == len(deciding) else None
    values: Counter[int] = Counter()
    for part in deciding:
        values.update(dict(part.values))
    seen = [count for part in deciding for count in part.seen_on_camera or ()]
    settled = statuses == {"exact"}
    return Figure(
        "disagree"
        if "disagree" in statuses
        else "open"
        if not settled
        else "exact"
        if least == most
        else "range",
        least,
        most,
        sum(part.trials for part in parts),
        values=tuple(sorted(values.items())),
        needs=" ".join(dict.fromkeys(part.needs for part in deciding if part.needs)),
        seen_on_camera=(min(seen), max(seen)) if seen else None,
        parts=tuple(parts),
        advice=deciding[0].advice if len(deciding) == 1 else None,
    )


def _loosened(trial: Trial) -> Trial:
    """A poorly seen press, as far out as it could be."""
    low, high = trial.loose_offsets or (trial.offsets[0], trial.offsets[-1])
    spare = bool(trial.doubts)
    return replace(trial, offsets=tuple(range(low - spare, high + spare + 1)), loose_offsets=None, doubts=())


def _contradict(trials: Sequence[Trial]) -> bool:
    accepted = [min(trial.offsets) for trial in trials if trial.accepted]
    return any(max(trial.offsets) <= max([0, *accepted]) for trial in trials if _is_telling_refusal(trial))


def _is_telling_refusal(trial: Trial) -> bool:
    """A press at offset 0 or less needs no window, so its refusal says nothing about one."""
    return not trial.accepted and max(trial.offsets) > 0


def _is_tried(offset: int, presses: Sequence[tuple[int, ...]]) -> bool:
    """A press with two possible offsets counts as the repeat."""
    return sum(offset in press and len(press) <= 2 for press in presses) >= EDGE_TRIES


def _seen_on_camera(trials: Sequence[Trial], edge: int) -> Bounds | None:
    seen = [
        t.seen_offset for t in trials if t.accepted and min(t.offsets) == edge and t.seen_offset is not None
    ]
    return (min(seen), max(seen)) if seen else None
