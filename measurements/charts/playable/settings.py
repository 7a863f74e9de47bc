"""Every value that the game plays, with where it came from and the choices that its figure leaves."""

from collections.abc import Sequence

from measurements.charts import words
from measurements.charts.arcs import FilmedArc, arcs_of
from measurements.charts.figures import DisplayFigure, display_figure
from measurements.charts.playable.flights import air_time_setting
from measurements.charts.playable.values import PlayOption, PlaySetting, frames_label
from measurements.snapshot.values import Pool

TITLES = {
    "anticipation": "Wind-up",
    **{name: words.FIGURES[name][0] for name in ("coyote", "buffer", "buffer_delay")},
}
RUNNING = "Running speed"
STAND_IN_SPEED = 6  # character heights a second
MISCOUNTED = {"coyote": "The real window is longer.", "buffer": "The real window is shorter."}


def settings_of(pool: Pool, fps: float) -> dict[str, PlaySetting] | None:
    """None if no whole jump was filmed."""
    if not (arcs := arcs_of(pool)):
        return None
    return {
        "air_time": air_time_setting(pool, arcs, fps),
        **{name: _count_setting(display_figure(pool, name), fps) for name in TITLES},
        "run_speed": _speed_setting(pool, arcs[0]),
    }


def speed_option(speed: float, remark: str = "") -> PlayOption:
    return PlayOption(round(speed, 3), f"{speed:.3g} character heights a second", remark)


def _count_setting(whole: DisplayFigure, fps: float) -> PlaySetting:
    title = TITLES[whole.name]
    # A few stray presses are no speed of their own.
    parts = [part for part in whole.parts if part.part != "stray"] or [whole]
    holders: dict[tuple[int, str], list[DisplayFigure]] = {}
    for part in parts:
        for value in _values(part):
            holders.setdefault(value, []).append(part)
    for count, remark in _values(whole):
        if all(count != offered for offered, _ in holders):
            holders[count, remark] = []
    if not holders:
        why = "The trials so far give no value" if whole.is_measured else "It was not measured"
        return PlaySetting(title, "stand_in", (PlayOption(0, "None", ""),), f"{why}, so none is played.")
    options = tuple(
        PlayOption(count, frames_label(count, fps), f"{_when(held, parts)} {remark}".strip())
        for (count, remark), held in holders.items()
    )
    # The running speed is that of the fastest trials, so their window goes with it.
    usual = parts[-1] if whole.name == "coyote" else parts[0]
    first = next((place for place, held in enumerate(holders.values()) if usual in held), 0)
    return PlaySetting(title, "entered" if whole.entered else "measured", options, _note(whole), first)


def _values(figure: DisplayFigure) -> list[tuple[int, str]]:
    """Each value that a figure or one part of it allows, with what must be said of it."""
    if figure.discarded:
        return [(0, "An early press is lost.")]
    low, high = figure.min or 0, figure.max
    if high is None:
        return [(low, "At least this; no limit was found.")] if low else []
    if figure.status == "disagree":
        return [(count, "Trials disagree.") for count in sorted({low, high, *dict(figure.values)})]
    if low == high:
        return [(low, "" if figure.status == "exact" else "Not settled yet.")]
    return [(low, "The least that it can be."), (high, "The most that it can be.")]


def _when(held: Sequence[DisplayFigure], parts: Sequence[DisplayFigure]) -> str:
    """The speeds or cases that have a value, unless all do."""
    if not held or (len(held) == len(parts) and not held[0].discarded):
        return ""
    names = [words.case_name(part.part).lower() for part in held]
    if held[0].name == "coyote":
        speeds = " or ".join(names)
        return f"At {speeds}." if "speed" in speeds else f"At a {speeds} run."
    return f"{words.listed(names).capitalize()}."


def _note(whole: DisplayFigure) -> str:
    said = [f"{text.capitalize()}." for text, term in whole.caveats if term in ("counted", "by_hand")]
    if whole.counted == "by_hand":
        said.append(MISCOUNTED[whole.name])
    if whole.entered_source:
        said.append(f"Source: {whole.entered_source.rstrip('.')}.")
    return " ".join(said)


def _speed_setting(pool: Pool, arc: FilmedArc) -> PlaySetting:
    speed, height = (pool.result.motion.get(name) for name in ("ledge_speed", "jump_height"))
    if not (speed and height and height.min > 0 and (peak := max(arc.heights)) > 0):
        why = "The character’s size on the screen" if speed else "The speed at the ledge"
        return PlaySetting(RUNNING, "stand_in", (speed_option(STAND_IN_SPEED),), f"{why} was not measured.")
    # The jump's height is known in both screen heights and character heights, so it converts the speed.
    options = (
        speed_option(speed.min * peak / height.max, "The least that it can be."),
        speed_option(speed.max * peak / height.min, "The most that it can be."),
    )
    return PlaySetting(RUNNING, "derived", options, "From the fastest run off a ledge and the jump’s height.")
