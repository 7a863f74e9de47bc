"""The filmed arcs that can be played, each landing on exactly its air time."""

from collections.abc import Sequence

from measurements.charts import words
from measurements.charts.arcs import FilmedArc
from measurements.charts.figures import DisplayFigure, display_figure
from measurements.charts.findings import explaining
from measurements.charts.playable.values import ArcOption, JumpTop, PlaySetting, frames_label
from measurements.snapshot.values import Bounds, Pool

CLEARANCE = 0.01  # character heights, for a frame in the air that was read as on the ground or under it
LANDING_DOUBT = 2  # frames. An arc that is further from its air time than this did not just miss the landing


def air_time_setting(pool: Pool, arcs: Sequence[FilmedArc], fps: float) -> PlaySetting:
    figure = display_figure(pool, "air_time")
    remarks = _air_times(figure, arcs)
    nearest = {air: _nearest(arcs, air) for air in remarks}
    options = tuple(_option(pool, arc, air, remarks[air], fps) for air, arc in nearest.items())
    notes = [f"{text.capitalize()}." for text, _ in figure.caveats]
    if figure.status == "disagree":
        notes += explaining(pool, ["air_time"])
        if unseen := [str(value) for value, _ in figure.values if value not in remarks]:
            notes.append(f"Jumps of {words.listed(unseen)} frames were not seen clearly enough to play.")
    as_filmed = [_own_air_time(arc) == air for air, arc in nearest.items()]
    first = as_filmed.index(True) if any(as_filmed) else 0
    return PlaySetting(figure.title, "measured", options, " ".join(notes), first)


def landing_on(heights: Sequence[float], air: int) -> tuple[float, ...]:
    """`heights` begin in the frame before the rise. The result is off the ground for `air` frames."""
    steps = len(heights) - 1
    if abs(steps - 1 - air) > LANDING_DOUBT:
        places = [frame * steps / (air + 1) for frame in range(1, air + 1)]
        flight = [heights[int(at)] + at % 1 * (heights[int(at) + 1] - heights[int(at)]) for at in places]
    else:
        flight = [*heights[1:], *[0.0] * LANDING_DOUBT][:air]
    return (*(rounded if (rounded := round(height, 3)) > 0 else CLEARANCE for height in flight), 0.0)


def _air_times(figure: DisplayFigure, arcs: Sequence[FilmedArc]) -> dict[int, str]:
    """Each with what must be said of it, shortest first."""
    filmed = sorted({_own_air_time(arc) for arc in arcs})
    if figure.status == "disagree":
        return dict.fromkeys(filmed, "Trials disagree.")
    if not (figure.min and figure.max):
        return dict.fromkeys(filmed, "Not settled yet.")
    if figure.min == figure.max:
        return {figure.min: "" if figure.status == "exact" else "Not settled yet."}
    return {
        figure.min: "The least that it can be.",
        **{air: "Not settled yet." for air in filmed if figure.min < air < figure.max},
        figure.max: "The most that it can be.",
    }


def _own_air_time(arc: FilmedArc) -> int:
    low, high = arc.counts["air_time"]
    return min(max(len(arc.heights) - 2, low), high)


def _nearest(arcs: Sequence[FilmedArc], air: int) -> FilmedArc:
    """The surest of those that fit as well, which for an exact figure is the one in the chart."""

    def distance(arc: FilmedArc) -> tuple[bool, int]:
        low, high = arc.counts["air_time"]
        return not low <= air <= high, abs(_own_air_time(arc) - air)

    return min(arcs, key=distance)


def _option(pool: Pool, arc: FilmedArc, air: int, remark: str, fps: float) -> ArcOption:
    heights, gap = landing_on(arc.heights, air), air - (len(arc.heights) - 2)
    origin = f"One filmed jump (run {arc.run}, trial {arc.trial})"
    if abs(gap) > LANDING_DOUBT:
        origin += f", {'stretched' if gap > 0 else 'squeezed'} to this length"
    elif gap and _own_air_time(arc) != air:
        origin += f", landing {words.frames(abs(gap))} {'later' if gap > 0 else 'sooner'}"
    return ArcOption(
        air, frames_label(air, fps), f"{remark} {origin}.".strip(), heights, _tops(pool, arc, heights)
    )


def _tops(pool: Pool, arc: FilmedArc, heights: Sequence[float]) -> tuple[JumpTop, ...]:
    """The earliest top with the longest hold, and the latest with the shortest."""
    air, highest = len(heights) - 1, heights.index(max(heights)) + 1

    def bounds(name: str, otherwise: Bounds) -> Bounds:
        figure = pool.result.figures.get(name)
        if figure and figure.status != "disagree" and figure.min is not None and figure.max is not None:
            return figure.min, figure.max
        return arc.counts.get(name, otherwise)

    def top(rise: int, hold: int) -> JumpTop:
        rise = min(max(rise, 1), air)
        return JumpTop(rise, min(max(hold, 0), air - rise))

    rise, hold = bounds("rise_to_apex", (highest, highest)), bounds("apex_hold", (0, 0))
    fall = bounds("fall_to_landing", (0, air))
    earliest = top(rise[0], max(hold[0], min(hold[1], air - rise[0] - fall[0])))
    latest = top(rise[1], min(hold[1], max(hold[0], air - rise[1] - fall[1])))
    return tuple(dict.fromkeys((earliest, latest)))
