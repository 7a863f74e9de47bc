"""Apply a run's corrections to whatever the engine now finds in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from measurements.engine.corrections import EVENTS, CorrectionError, correct, recount_without
from measurements.engine.results import Reading, Trial, TrialKind
from measurements.models import Correction
from measurements.services.edits import Edits
from measurements.services.from_engine import stored_trial
from measurements.snapshot.values import ALTERNATIVES, Alternative, AppliedCorrection, PooledTrial, TrialValue

Action = Correction.Action
Key = tuple[str, int]  # a trial's kind and anchor

SAME_MOMENT = 0.04  # seconds: more than an analysis shifts an event, and less than lies between two presses


@dataclass(frozen=True)
class Replayed:
    reading: Reading
    trials: tuple[PooledTrial, ...]
    keys: dict[int, Key]  # by trial number
    ids: dict[int, str]  # by trial number
    numbers: dict[int, int]  # by correction: its trial, where it still has one
    conflicts: dict[int, str]  # why a trial's corrections cannot be applied
    edits: dict[int, Edits]  # by trial number
    doubles: dict[int, int]  # by added trial: the engine's, of another kind, that counts the same press

    def trial(self, number: int) -> PooledTrial:
        return next(trial for trial in self.trials if trial.number == number)


def anchor_of(trial: Trial) -> int:
    return next((frame for frame in (trial.input, trial.rise, trial.fall) if frame is not None), 0)


def engine_value(trial: Trial, event: str) -> int | None:
    if event == "anticipation":
        low, high = trial.counts.get(event, (0, 1))
        return low if low == high else None
    value = getattr(trial, event)
    return None if value is None else round(value * (100 if event == "speed" else 1))


def coincide(first: int | None, second: int | None, times: Sequence[float]) -> bool:
    if first is None or second is None or max(first, second) >= len(times):
        return False
    return abs(times[first] - times[second]) <= SAME_MOMENT


def replay(reading: Reading, corrections: Sequence[Correction], times: Sequence[float]) -> Replayed:
    """Added trials are numbered after the engine's. A removed one's number is never used again."""
    found = dict(enumerate(reading.trials, 1))
    keys = {number: (str(trial.kind), anchor_of(trial)) for number, trial in found.items()}
    ids = {number: f"{kind}-{anchor}" for number, (kind, anchor) in keys.items()}
    numbers: dict[int, int] = {}
    last = len(found)
    for group in _by_trial(corrections):
        own, key = Edits.after(group), group[0].key
        number = _number_of(key, own, reading.trials, times)
        was_removed = any(each.action == Action.REMOVE and not each.is_positional for each in group)
        if _is_lasting_addition(group[0]) or was_removed or (own.added and not number):
            last += 1
        if own.added and not number:
            number = last
            found[number], keys[number] = Trial(cast(TrialKind, key[0])), key
            ids[number] = f"added-{own.added.pk}"
        if number:
            numbers |= {correction.pk: number for correction in group}
    edits = {
        number: Edits.after([each for each in corrections if numbers.get(each.pk) == number])
        for number in found
    }

    whole = replace(reading, trials=tuple(found.values()))
    moved, conflicts = {}, {}
    for place, (number, edit) in enumerate(edits.items()):
        if edit.values:
            try:
                correct(replace(whole, trials=(found[number],)), times, {0: edit.as_event_frames()})
            except CorrectionError as error:
                conflicts[number] = str(error)
            else:
                moved[place] = edit.as_event_frames()
    corrected = _without_stale(correct(whole, times, moved), whole, times) if moved else whole
    corrected = recount_without(corrected, {at for at, edit in enumerate(edits.values()) if edit.is_ignored})
    doubles = _doubles(dict(zip(found, corrected.trials, strict=True)), edits, len(reading.trials), times)

    trials = []
    for number, trial in zip(found, corrected.trials, strict=True):
        edit = edits[number]
        conflict = f"Its corrections no longer fit. {conflicts[number]}" if number in conflicts else ""
        if number in doubles:
            conflict = f"Hangtime now reads this press as trial {doubles[number]}."
        trials.append(
            PooledTrial(
                number,
                stored_trial(trial),
                left_out=edit.left_out.reason if edit.left_out else conflict,
                left_out_by=edit.left_out.author_name if edit.left_out else "",
                added_by=edit.added.author_name if edit.added and number > len(reading.trials) else "",
                corrections=tuple(
                    AppliedCorrection(
                        event,
                        correction.corrected,
                        TrialValue.from_number(event, engine_value(found[number], event)),
                        correction.author_name,
                        correction.created_at,
                    )
                    for event, correction in edit.values.items()
                ),
                alternatives=_alternatives(edit, trial, times, reading.game_fps),
            )
        )
    return Replayed(corrected, tuple(trials), keys, ids, numbers, conflicts, edits, doubles)


def _doubles(
    trials: dict[int, Trial], edits: dict[int, Edits], found: int, times: Sequence[float]
) -> dict[int, int]:
    """The first `found` trials are the engine's. Under another protocol it may count an added press."""
    counted = [number for number in trials if not edits[number].left_out]
    return {
        number: other
        for number in counted
        if number > found and (added := edits[number].added) and not added.has_old_rules
        for other in counted
        if other <= found and coincide(trials[number].input, trials[other].input, times)
    }


def _without_stale(corrected: Reading, before: Reading, times: Sequence[float]) -> Reading:
    """Drops what the engine made of events that a person has since moved, or of presses now made trials."""
    trials = []
    for trial, found in zip(corrected.trials, before.trials, strict=True):
        changed = {name for name in (*EVENTS, "speed") if getattr(trial, name) != getattr(found, name)}
        is_flipped = trial.is_flipped and not changed & {"input", "landing"}
        trials.append(replace(trial, motion={}, is_flipped=is_flipped) if changed else trial)
    placed = [
        trial.input for trial, found in zip(trials, before.trials, strict=True) if trial.input != found.input
    ]
    play = (press for press in before.play if not any(coincide(press.input, at, times) for at in placed))
    return replace(corrected, trials=tuple(trials), play=tuple(play))


def _by_trial(corrections: Sequence[Correction]) -> list[list[Correction]]:
    """In the order in which they began. A trial added where another was removed is a new one."""
    groups: list[list[Correction]] = []
    latest: dict[Key, list[Correction]] = {}
    for correction in corrections:
        group = latest.get(correction.key)
        if group is None or (_is_lasting_addition(correction) and not Edits.after(group).added):
            groups.append(group := [])
            latest[correction.key] = group
        group.append(correction)
    return groups


def _is_lasting_addition(correction: Correction) -> bool:
    return correction.action == Action.ADD and not correction.is_positional


def _number_of(key: Key, edits: Edits, trials: Sequence[Trial], times: Sequence[float]) -> int | None:
    """The engine's trial that these corrections mean. It may be one that was once added by hand."""
    kind, anchor = key
    values = edits.as_event_frames()
    pairings = (
        lambda trial: anchor == anchor_of(trial),
        lambda trial: coincide(anchor, anchor_of(trial), times),
        lambda trial: coincide(anchor, trial.rise, times) or coincide(values.rise, trial.rise, times),
        lambda trial: coincide(values.input, trial.input, times),
    )
    for is_it in pairings:
        for number, trial in enumerate(trials, 1):
            if trial.kind == kind and is_it(trial):  # type: ignore[no-untyped-call]
                return number
    return None


def _alternatives(
    edits: Edits, trial: Trial, times: Sequence[float], game_fps: float
) -> tuple[Alternative, ...]:
    alternatives = []
    for event, label in ALTERNATIVES.items():
        correction, standard = edits.alternatives.get(event), getattr(trial, event)
        if correction and correction.value is not None:
            shift = (
                None if standard is None else round((times[correction.value] - times[standard]) * game_fps)
            )
            alternatives.append(
                Alternative(
                    event, label, correction.value, shift, correction.author_name, correction.created_at
                )
            )
    return tuple(alternatives)
