"""The six figures of a jump."""

from collections.abc import Sequence
from dataclasses import replace

from measurements.engine.agreement.causes import MESSAGES, TrialCount, explain
from measurements.engine.agreement.counts import contradict, count_figure, with_milliseconds
from measurements.engine.agreement.response import response_figure
from measurements.engine.agreement.words import counted
from measurements.engine.results import JUMP_FIGURES, SPANS, Finding, Reading, Result
from measurements.engine.trials.jumps import NO_WORLD


def agree_jumps(runs: Sequence[Reading], *, has_timestep: bool) -> Result:
    period = 1000 / runs[0].game_fps
    trials = [trial for run in runs for trial in run.trials if trial.kind == "jump"]
    response, findings = response_figure(runs, has_timestep=has_timestep)
    figures = {"input_to_rise": response}
    explained: dict[str, Finding] = {}
    for name in JUMP_FIGURES[1:]:
        figures[name] = with_milliseconds(count_figure(name, trials, has_timestep=has_timestep), period)
        values = [TrialCount(trial, trial.counts[name]) for trial in trials if name in trial.counts]
        if contradict([value.bounds for value in values]):
            explained[name] = explain(name, values, period, has_timestep=has_timestep)

    # The parts of an arc vary by less than the whole, which can hide a trend that the whole shows.
    whole = explained.get("air_time")
    for name, finding in explained.items():
        if whole and finding.cause == "unknown" and name != "anticipation":
            finding = replace(finding, cause=whole.cause, message=MESSAGES[whole.cause])
        findings.append(finding)
    # Only a steady arc shows that an unsteady response is the input's doing.
    if whole and whole.cause == "unknown":
        findings = [
            replace(finding, cause="unknown", message=whole.message)
            if finding.cause == "input_jitter"
            else finding
            for finding in findings
        ]
    if blind := sum(trial.note == NO_WORLD for trial in trials):
        unsettled = tuple(name for name in SPANS if figures[name].status == "open")
        figures |= {name: replace(figures[name], needs=NO_WORLD) for name in unsettled}
        findings.append(
            Finding("tracking", NO_WORLD, unsettled, (f"In {blind} of {counted(len(trials), 'jump')}",))
        )
    return Result(figures, tuple(findings))
