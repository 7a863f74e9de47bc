"""How figures, trials and the filming are put to a person, in the report and in the terminal."""

from measurements.engine.agreement.words import counted, display_name, frames, spoken
from measurements.engine.observation import Filming, TimeFault
from measurements.engine.results import Bounds, Figure, Result, Trial
from measurements.engine.trace import Trace

FIGURE_HEADINGS = ("Figure", "Frames", "ms", "Status", "Trials")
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
    remarks = ((name, _remark(figure)) for name, figure in result.figures.items())
    return [f"{spoken(name).capitalize()}: {remark}" for name, remark in remarks if remark]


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
    def extent(least: float | None, most: float | None) -> str:
        if least is None:
            return ""
        return f"{least:.0f} or more" if most is None else span((round(least), round(most)))

    return (
        name,
        extent(figure.min, figure.max),
        extent(figure.min_ms, figure.max_ms),
        figure.status,
        figure.trials,
    )


def _remark(figure: Figure) -> str:
    values = "; ".join(f"{value} in {counted(count, 'trial')}" for value, count in figure.values)
    seen = f"Seen on camera, with no allowance for delay: {span(figure.seen_on_camera)}."
    return " ".join(filter(None, (values and f"{values}.", figure.needs, figure.seen_on_camera and seen)))
