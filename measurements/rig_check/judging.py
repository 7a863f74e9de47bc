"""Sets the engine's reading of a clip against the rules and the log."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from measurements.engine.agreement import agree
from measurements.engine.agreement.filming import filming_advice
from measurements.engine.agreement.words import counted
from measurements.engine.results import Reading, Result
from measurements.rig_check.grading import false_findings, grade_figures, grade_press, measured_account
from measurements.rig_check.log import AttemptLog
from measurements.rig_check.matching import LEAST_MOMENTS, Matched, Seen, match, presses_in
from measurements.rig_check.result import NEEDED_TO_PASS, CheckResult, GradedPress, Verdict
from measurements.rig_check.rules import FPS, DrawnRules

OF_THE_CAPTURE = ("dropped_frames", "tracking", "input_jitter", "cut_short")
LOST = (
    "Hangtime lost sight of the character in some tries. Turn the screen away from windows and lamps, and "
    "keep your hands from passing in front of it."
)


def judge(rules: DrawnRules, log: AttemptLog, reading: Reading, times: Sequence[float]) -> CheckResult:
    """`reading` is the engine's own, with no correction. `times` are the capture frames'."""
    if len(presses_in(reading)) < LEAST_MOMENTS:
        return CheckResult("few_presses", advice=tuple(filming_advice(reading)))
    if (matched := match(log, rules, reading, times)) is None:
        return CheckResult("other_clip")
    if not matched.is_whole:
        return CheckResult("part_only", advice=tuple(filming_advice(reading)))
    result = agree([reading])
    presses = [
        grade_press(press, matched.pairs.get(at), rules, is_spoilt=log.is_spoilt(press, rules))
        for at, press in enumerate(log.presses)
    ]
    for at in matched.unfilmed:
        presses[at] = replace(presses[at], grade="unfilmed")
    for seen in matched.unlogged:
        measured = measured_account(seen)
        presses.append(
            GradedPress(None, measured, "play" if measured.kind == "play" else "wrong", seen.input)
        )
    findings = [
        (each.message, ". ".join(each.evidence)) for each in result.findings if each.cause in OF_THE_CAPTURE
    ]
    if lost := sum("tracking" in trial.doubts and trial.accepted is None for trial in reading.trials):
        findings.append((LOST, f"It happened in {counted(lost, 'try', 'tries')}"))
    return CheckResult(
        verdict=_verdict(rules, log, reading, result, matched),
        figures=grade_figures(result, rules),
        false_findings=false_findings(result),
        presses=tuple(presses),
        delay_ms=_delay(result, rules),
        advice=tuple(dict.fromkeys([*findings, *filming_advice(reading)])),
        press_clock=matched.presses,
        picture_clock=matched.pictures,
    )


def _verdict(
    rules: DrawnRules, log: AttemptLog, reading: Reading, result: Result, matched: Matched
) -> Verdict:
    if not _has_wrong(result, rules):
        right = {figure.name for figure in grade_figures(result, rules) if figure.grade == "right"}
        unsettled = set(NEEDED_TO_PASS) - right
        if any(log.closes(name, rules) and not log.closes(name, rules, cleanly=True) for name in unsettled):
            return "stuttered"
        return "unsettled" if unsettled else "passed"
    # The rig is not blamed for what the log cannot vouch for, or for what the browser drew wrongly.
    spoilt = [seen for at, seen in matched.pairs.items() if log.is_spoilt(log.presses[at], rules)]
    if matched.outside and not _has_wrong(_without(reading, matched.outside), rules):
        return "extra_play"
    if spoilt and not _has_wrong(_without(reading, matched.outside + spoilt), rules):
        return "stuttered"
    return "failed"


def _has_wrong(result: Result, rules: DrawnRules) -> bool:
    return bool(false_findings(result)) or any(each.grade == "wrong" for each in grade_figures(result, rules))


def _without(reading: Reading, left_out: Collection[Seen]) -> Result:
    return agree([replace(reading, trials=tuple(trial for trial in reading.trials if trial not in left_out))])


def _delay(result: Result, rules: DrawnRules) -> tuple[float, float] | None:
    figure, wind_up = result.figures.get("input_to_rise"), 1000 * rules.wind_up / FPS
    if figure is None or figure.min_ms is None or figure.max_ms is None:
        return None
    return round(figure.min_ms - wind_up, 1), round(figure.max_ms - wind_up, 1)
