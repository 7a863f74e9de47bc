"""Figures from what an editor typed, beside any that runs measure."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from measurements.engine.agreement.counts import EXACT_TRIALS
from measurements.engine.results import Figure
from measurements.services.from_engine import stored_figure
from measurements.snapshot.values import (
    FIGURE_NAMES,
    WINDOWS,
    EnteredFigure,
    Pool,
    Snapshot,
    StoredFinding,
    StoredResult,
)

UNEXPLAINED = "The trials that an editor entered disagree, and there is no video to show why."
PARTS = ("", "slow", "medium", "fast", "none", "into_wall", "away", "changing")  # in the order shown


def without_entries(pool: Pool) -> Pool:
    figures = {name: f for name, f in pool.result.figures.items() if name not in pool.entered_figures}
    findings = tuple(finding for finding in pool.result.findings if finding.message != UNEXPLAINED)
    return replace(pool, result=replace(pool.result, figures=figures, findings=findings), entered=())


def with_entries(snapshot: Snapshot, entries: Mapping[str, Sequence[EnteredFigure]]) -> Snapshot:
    """`snapshot` has only measured figures. `entries` are by variant, and each yields to a run."""
    pools = {pool.variant: pool for pool in snapshot.pools}
    period_ms = 1000 / snapshot.game_fps
    for variant, given in entries.items():
        pool = pools.get(variant) or Pool(variant, (), StoredResult({}))
        measured = pool.result.figures
        kept = tuple(sorted((entry for entry in given if entry.figure not in measured), key=_place))
        typed = {
            name: stored_figure(_figure([entry for entry in kept if entry.figure == name], period_ms))
            for name in {entry.figure for entry in kept}
        }
        figures = {name: figure for name in FIGURE_NAMES if (figure := (measured | typed).get(name))}
        findings = list(pool.result.findings)
        if odd := tuple(name for name in figures if name in typed and typed[name].status == "disagree"):
            findings.append(StoredFinding("unknown", UNEXPLAINED, odd))
        result = replace(pool.result, figures=figures, findings=tuple(findings))
        pools[variant] = replace(pool, result=result, entered=kept)
    return replace(snapshot, pools=tuple(pools[variant] for variant in sorted(pools)))


def explained(snapshot: Snapshot, runs_explanation: str) -> Snapshot:
    """Each explanation stays only for as long as what it explains."""
    of_runs = runs_explanation.strip() if snapshot.measured_disagreements else ""
    of_entries = (entry.explanation for pool in snapshot.pools for entry in pool.entered if disagrees(entry))
    said = "\n".join(filter(None, dict.fromkeys((of_runs, *of_entries))))
    return replace(snapshot, explanation=said, runs_explanation=of_runs)


def disagrees(entry: EnteredFigure) -> bool:
    return _part(entry).status == "disagree"


def _place(entry: EnteredFigure) -> tuple[int, int]:
    return FIGURE_NAMES.index(entry.figure), PARTS.index(entry.part)


def _figure(entries: Sequence[EnteredFigure], period_ms: float) -> Figure:
    from measurements.engine.agreement.counts import with_milliseconds  # loads NumPy
    from measurements.engine.agreement.windows import combine

    if entries[0].figure == "input_to_rise":  # its milliseconds are measured, never worked out
        return _part(entries[0])
    parts = [with_milliseconds(_part(entry), period_ms) for entry in entries]
    if entries[0].figure in WINDOWS:
        # The one column of a released CSV that can say how it was counted.
        parts = [
            replace(part, seen_on_camera=(part.min, part.max))
            if entry.counted == "by_hand" and part.min is not None and part.max is not None
            else part
            for entry, part in zip(entries, parts, strict=True)
        ]
    if not entries[0].part:
        return parts[0]
    return with_milliseconds(combine(parts, [part for part in parts if not part.discarded]), period_ms)


def _part(entry: EnteredFigure) -> Figure:
    if entry.discarded:
        return Figure("open", None, None, label=entry.part, discarded=True)
    if not entry.trials:
        form = "a single number" if entry.min == entry.max else "bounds"
        needs = f"Entered as {form}, without the ten trials that would make it exact."
        return Figure("open", entry.min, entry.max, needs=needs, label=entry.part)
    low, high, count = min(entry.trials), max(entry.trials), len(entry.trials)
    figure = Figure("exact", low, high, count, label=entry.part)
    if entry.figure == "input_to_rise" and high - low == 1:
        needs = "A press falls anywhere between two reads of the button, so counts one apart settle neither."
        return replace(figure, status="open", needs=needs)
    if low != high:
        return replace(figure, status="disagree", values=tuple(sorted(Counter(entry.trials).items())))
    if count < EXACT_TRIALS:
        return replace(
            figure, status="open", needs=f"Entered with {count} trials; {EXACT_TRIALS} must agree."
        )
    return figure
