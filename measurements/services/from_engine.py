"""The engine's values as a snapshot's, field by field, so that the stored format does not follow them."""

from measurements.engine.results import Advice, Figure, Finding, LedgeStill, Result, SetAside, Trial
from measurements.snapshot.values import (
    StoredAdvice,
    StoredChecklistItem,
    StoredFigure,
    StoredFinding,
    StoredLedge,
    StoredPress,
    StoredQuantity,
    StoredResult,
    StoredSetAside,
    StoredTrial,
)


def stored_result(result: Result) -> StoredResult:
    return StoredResult(
        figures={name: stored_figure(figure) for name, figure in result.figures.items()},
        findings=tuple(map(_stored_finding, result.findings)),
        checklist=tuple(
            StoredChecklistItem(item.key, item.have, item.need, item.missing) for item in result.checklist
        ),
        motion={
            name: StoredQuantity(each.min, each.max, each.unit, each.trials)
            for name, each in result.motion.items()
        },
    )


def stored_figure(figure: Figure) -> StoredFigure:
    return StoredFigure(
        status=figure.status,
        min=figure.min,
        max=figure.max,
        trials=figure.trials,
        min_ms=figure.min_ms,
        max_ms=figure.max_ms,
        values=figure.values,
        needs=figure.needs,
        part=figure.label,
        speed=figure.speed,
        discarded=figure.discarded,
        seen_on_camera=figure.seen_on_camera,
        presses=tuple(StoredPress(press.offsets, press.accepted) for press in figure.presses),
        parts=tuple(map(stored_figure, figure.parts)),
        advice=_stored_advice(figure.advice) if figure.advice else None,
    )


def stored_trial(trial: Trial) -> StoredTrial:
    return StoredTrial(
        kind=trial.kind,
        input=trial.input,
        release=trial.release,
        rise=trial.rise,
        apex=trial.apex,
        fall=trial.fall,
        landing=trial.landing,
        left=trial.left,
        slack=trial.slack,
        counts=trial.counts,
        response_ms=trial.response_ms,
        response_doubt_ms=trial.response_doubt_ms,
        held_ms=trial.held_ms,
        heights=trial.heights,
        accepted=trial.accepted,
        offsets=trial.offsets,
        seen_offset=trial.seen_offset,
        speed=trial.speed,
        doubts=trial.doubts,
        note=trial.note,
        motion=trial.motion,
        is_flipped=trial.is_flipped,
    )


def stored_ledge(ledge: LedgeStill) -> StoredLedge:
    return StoredLedge(ledge.frame, ledge.boundary, ledge.art_edge, ledge.doubt_px)


def stored_set_aside(press: SetAside) -> StoredSetAside:
    return StoredSetAside(press.input, press.reason, press.note)


def _stored_advice(advice: Advice) -> StoredAdvice:
    from measurements.engine.agreement.advice import in_words  # loads NumPy

    return StoredAdvice(advice.aim, advice.presses, in_words(advice))


def _stored_finding(finding: Finding) -> StoredFinding:
    return StoredFinding(
        finding.cause, finding.message, finding.figures, finding.evidence, finding.physics_hz
    )
