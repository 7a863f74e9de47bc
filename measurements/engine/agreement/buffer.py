"""The jump buffer and its delay, in each case."""

from collections.abc import Sequence
from dataclasses import replace

from measurements.engine.agreement.causes import TrialCount, explain
from measurements.engine.agreement.counts import EXACT_TRIALS, count_figure, with_milliseconds
from measurements.engine.agreement.windows import combine, explain_window, usable, window
from measurements.engine.agreement.words import counted, frames, spoken
from measurements.engine.results import Figure, Finding, Reading, Result, Trial
from measurements.engine.setup import STANDARD_CASES

EXACT_DELAYS = 5
# Nobody can press on a chosen frame, so of ten refusals aimed at the window, half must surely be inside it.
DISCARDED_INSIDE = 5
DOING = {
    "none": "with no direction held",
    "into_wall": "while holding into a wall",
    "away": "while holding away from a wall",
    "changing": "while changing direction between the press and the landing",
}


def agree_buffer(runs: Sequence[Reading], *, has_timestep: bool) -> Result:
    period = 1000 / runs[0].game_fps
    named = sorted(
        {run.case or "none" for run in runs}, key=lambda case: ((*STANDARD_CASES, case).index(case), case)
    )
    cases = {
        case: [t for run in runs if (run.case or "none") == case for t in run.trials if t.kind == "buffer"]
        for case in named
    }
    windows: dict[str, Figure] = {}
    delays, findings = [], []
    for case, pressed in cases.items():
        trials = usable(pressed)
        part = with_milliseconds(replace(_window(case, pressed), label=case), period)
        if inside := _discarded(trials, windows.get("none")):
            part = replace(part, discarded=True, needs="", advice=None)
            findings.append(_bug_report(case, trials, inside, windows["none"], runs[0].game_fps))
        windows[case] = part
        findings += explain_window("buffer", part, trials, period, has_timestep=has_timestep)

        values = [TrialCount(t, t.counts["buffer_delay"]) for t in trials if "buffer_delay" in t.counts]
        if values:
            delay = count_figure(
                "buffer_delay", trials, enough=EXACT_DELAYS, noun="buffered jump", has_timestep=has_timestep
            )
            delays.append(with_milliseconds(replace(delay, label=case), period))
            if delay.status == "disagree":
                findings.append(explain("buffer_delay", values, period, has_timestep=has_timestep))

    parts = list(windows.values())
    why = "was buffered" if any(map(usable, cases.values())) else "counts yet"
    figures = {
        "buffer": combine(parts, [part for part in parts if not part.discarded]),
        "buffer_delay": combine(delays, delays)
        if delays
        else Figure("open", None, None, needs=f"No press {why}, so there is no buffered jump to time."),
    }
    return Result(
        {name: with_milliseconds(figure, period) for name, figure in figures.items()}, tuple(findings)
    )


def _doing(case: str) -> str:
    return DOING.get(case) or f"in the case “{spoken(case)}”"


def _window(case: str, pressed: Sequence[Trial]) -> Figure:
    if trials := usable(pressed):
        return window(
            trials, lambda amount: f"{amount} before landing, {_doing(case)}", may_be_nil=case == "none"
        )
    nothing = (
        f"No press before a landing was found. Jump, and press again just before landing, {_doing(case)}."
    )
    return Figure("open", None, None, needs=next((trial.note for trial in pressed if trial.note), nothing))


def _discarded(trials: Sequence[Trial], plain: Figure | None) -> list[Trial]:
    """The refused presses that `none` would have accepted, if they settle the case."""
    if plain is None or plain.status == "disagree" or any(t.accepted and min(t.offsets) > 0 for t in trials):
        return []
    refused = [trial for trial in trials if not trial.accepted]
    inside = [t for t in refused if min(t.offsets) > 0 and max(t.offsets) <= (plain.min or 0)]
    return inside if len(refused) >= EXACT_TRIALS and len(inside) >= DISCARDED_INSIDE else []


def _bug_report(
    case: str, trials: Sequence[Trial], inside: Sequence[Trial], plain: Figure, fps: float
) -> Finding:
    reach = plain.min or 0
    offsets = [offset for trial in inside for offset in trial.offsets]
    refused = sum(not trial.accepted for trial in trials)
    doing, window = _doing(case), frames((reach, reach))
    return Finding(
        "discarded",
        f"A buffered jump is lost {doing}. To reproduce: jump, then press jump again up to {window} "
        f"({reach * 1000 / fps:.0f} ms) before landing, {doing}. Expected: the character jumps on landing, "
        f"as it does {DOING['none']}. Actual: it does not jump.",
        ("buffer",),
        (
            f"{DOING['none'].capitalize()}, presses up to {window} before landing are accepted",
            f"Here {refused} of {counted(len(trials), 'press', 'presses')} were refused, "
            f"{len(inside)} of them only {frames((min(offsets), max(offsets)))} before landing",
        ),
    )
