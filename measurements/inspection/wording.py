"""How figures, trials and the filming are put to a person, in the report and in the terminal."""

from collections.abc import Iterable
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal

from measurements.engine import VERSION
from measurements.engine.agreement.words import counted, display_name, frames, spoken
from measurements.engine.observation import Filming, TimeFault
from measurements.engine.results import MOTION_UNITS, Bounds, Figure, Reading, Result, Trial
from measurements.engine.trace import Trace
from measurements.inspection.saved import SavedObservation

FIGURE_HEADINGS = ("Figure", "Frames", "ms", "Status", "Trials")
MOTION_HEADINGS = ("Motion", "From", "To", "Unit", "Trials")
NO_FIGURES = "No press was a trial, so there are no figures. Include some plain standing jumps."
TRIAL_KINDS = {"jump": "jump", "coyote": "coyote press", "buffer": "buffer press", "walk_off": "walk-off"}
_DOUBTS = {"dropped_frames": "Frames were dropped here.", "tracking": "The character was lost here."}
_TIME_FAULTS = {
    "gap": "The file has no frames here",
    "false_gap": "The file's times have a gap here, but the character moves on as if there were none",
    "slip": "The game's beat leaps here",
    "refresh": "The game slips by one refresh of the display here",
}


def span(bounds: Bounds | None) -> str:
    return "" if bounds is None else "–".join(dict.fromkeys(map(str, bounds)))


def extent(least: float | None, most: float | None) -> str:
    if least is None:
        return ""
    return f"{least:.0f} or more" if most is None else span((round(least), round(most)))


def figure_rows(result: Result) -> list[tuple[object, ...]]:
    """A part's name is indented."""
    rows = []
    for name, figure in result.figures.items():
        rows.append(_figure_row(spoken(name).capitalize(), figure))
        rows += [
            _figure_row(f"  {spoken(part.label)}", part) for part in figure.parts if len(figure.parts) > 1
        ]
    return rows


def figure_remarks(result: Result) -> list[str]:
    return [remark for name, figure in result.figures.items() for remark in remarks_on(name, figure)]


def remarks_on(name: str, figure: Figure) -> list[str]:
    """Each speed or case has its own advice, since a thumb may be early at one and late at another."""
    name, needs, advice = spoken(name).capitalize(), figure.needs, []
    for part in figure.parts if len(figure.parts) > 1 else ():
        if part.advice:
            advice.append(f"{name}, {spoken(part.label)}: {part.needs}")
            needs = needs.replace(part.needs, "").strip()
    remark = _remark(figure, needs)
    return [f"{name}: {remark}", *advice] if remark else advice


def motion_rows(result: Result) -> list[tuple[str, str, str, str, str]]:
    return [
        (
            spoken(name).capitalize(),
            _rounded(each.min, ROUND_FLOOR),
            _rounded(each.max, ROUND_CEILING),
            each.unit,
            str(each.trials),
        )
        for name, each in result.motion.items()
    ]


def motion_remark(saved: SavedObservation, result: Result) -> str:
    """Why a quantity that this run's trials bear on is not given."""
    expected = [
        name for name in MOTION_UNITS if ("coyote" if name == "ledge_speed" else "air_time") in result.figures
    ]
    missing = ", ".join(spoken(name) for name in expected if name not in result.motion)
    if not (missing and saved.observation):
        return ""
    if saved.observation.screen_height:
        return f"Not given: {missing}. Too few trials show it clearly, or the arc fits no parabola."
    unit = "Motion is not given: its unit is the height of the game's picture"
    if saved.engine_version != VERSION:  # which may not have measured it
        return f"{unit}, which this observation lacks. Measure a video that has the whole screen in shot."
    return f"{unit}, and the screen's top or foot is out of shot. Film the whole screen."


def set_aside(reading: Reading) -> list[str]:
    return _by_reason(("Press", "Presses"), "set aside", ((each.input, each.note) for each in reading.play))


def rejected(reading: Reading) -> list[str]:
    movements = ((each.frame, each.reason) for each in reading.rejected)
    return _by_reason(("Movement", "Movement"), "rejected", movements)


def trial_counts(trial: Trial) -> str:
    parts = [
        {True: "accepted", False: "refused", None: ""}[trial.accepted],
        f"offset {' or '.join(map(str, trial.offsets))}" if trial.offsets else "",
        f"response {trial.response_ms:.1f} ± {trial.response_doubt_ms:.1f} ms" if trial.response_ms else "",
        *(f"{spoken(name)} {span(bounds)}" for name, bounds in trial.counts.items()),
    ]
    text = ", ".join(filter(None, parts))
    return text and f"{text[0].upper()}{text[1:]}."


def trial_doubts(trial: Trial) -> list[str]:
    unsettled = [
        f"The {'step off the ledge' if name == 'left' else name} may be any of {high - low + 1} game frames."
        for name, (low, high) in trial.slack.items()
        if high > low
    ]
    return list(filter(None, (trial.note, *(_DOUBTS[doubt] for doubt in trial.doubts), *unsettled)))


def time_fault(fault: TimeFault) -> str:
    return f"{_TIME_FAULTS[fault.kind]}. A count across it may be out by {frames((fault.frames,) * 2)}."


def filming_facts(trace: Trace) -> dict[str, str]:
    facts = {}
    if capture := trace.capture:
        facts["Capture"] = (
            f"{capture.frames:,} frames at {capture.fps:.2f} fps, {capture.width} × {capture.height}"
            + (", cut short" if capture.cut_short else "")
        )
    if trace.display:
        name = display_name(trace.display)
        facts["Display"] = name[0].upper() + name[1:]
    return facts | (_picture_facts(trace.filming) if trace.filming else {})


def _picture_facts(filming: Filming) -> dict[str, str]:
    bend = f"Bends the picture's corners by {abs(filming.distortion):.0%}"
    facts = {
        "Character": f"{filming.character_px:.0f} pixels tall",
        "Contrast": f"{filming.contrast:.0f} of 255 grey levels within the character's box",
        "Blown out": f"{filming.clipped:.0%} of the character's box",
        "Camera": f"Moves by up to {filming.movement_px:.1f} pixels within a second",
        "Exposure": f"Varies by {filming.exposure_stops:.2f} stops",
        "Lens": bend if abs(filming.distortion) >= 0.005 else "No bending was seen",
    }
    if filming.button_blur_px:
        facts["Button's focus"] = f"Its sharpest edge is {filming.button_blur_px:.1f} pixels wide"
    if filming.is_cap_hidden:
        facts["Button's cap"] = "Hidden by the thumb"
    return facts


def _figure_row(name: str, figure: Figure) -> tuple[object, ...]:
    return (
        name,
        extent(figure.min, figure.max),
        extent(figure.min_ms, figure.max_ms),
        figure.status,
        figure.trials,
    )


def _by_reason(nouns: tuple[str, str], fate: str, events: Iterable[tuple[int, str]]) -> list[str]:
    """A line for each reason. `nouns` are for one event and for several."""
    grouped: dict[str, list[str]] = {}
    for frame, reason in events:
        grouped.setdefault(reason, []).append(str(frame))
    return [
        f"{nouns[len(at) > 1]} at frame{'s' * (len(at) > 1)} {', '.join(at)}, {fate}: {reason}"
        for reason, at in grouped.items()
    ]


def _rounded(bound: float, rounding: str) -> str:
    """To three figures, and outwards, so that the bounds still hold every trial."""
    return f"{Context(3, rounding).create_decimal(Decimal(str(bound))):f}"


def _remark(figure: Figure, needs: str) -> str:
    values = "; ".join(f"{value} in {counted(count, 'trial')}" for value, count in figure.values)
    seen = f"Seen on camera, with no allowance for delay: {span(figure.seen_on_camera)}."
    return " ".join(filter(None, (values and f"{values}.", needs, figure.seen_on_camera and seen)))
