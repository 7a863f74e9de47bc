import pytest

from measurements.charts.figures import display_figure
from measurements.charts.timeline import timeline
from measurements.charts.windows import window_row
from measurements.snapshot.values import EnteredFigure, Pool, StoredFigure, StoredPress, StoredResult


def pool_of(figures, entered=()):
    return Pool("", (), StoredResult(figures), entered)


def exact(count):
    return StoredFigure("exact", count, count)


def test_the_timeline_is_solid_only_where_every_possible_value_covers_it():
    figures = {
        "input_to_rise": StoredFigure("open", 4, 5),
        "rise_to_apex": StoredFigure("open", 7, 9),
        "apex_hold": StoredFigure("open", 1, 5),
        "fall_to_landing": StoredFigure("open", 8, 10),
        "air_time": exact(20),
    }
    line = timeline(pool_of(figures))
    # 25 frames, so each is 4 % of the axis, and the rise is at 20 %.
    assert {bar.figure.name: (bar.sure, bar.possible) for bar in line.bars} == {
        "input_to_rise": ((4, 16), (0, 20)),
        "rise_to_apex": ((20, 28), (20, 36)),
        "apex_hold": ((56, 4), (48, 20)),
        "fall_to_landing": ((68, 32), (60, 40)),
        "air_time": ((20, 80), (20, 80)),
    }
    assert line.is_unsettled
    assert not timeline(
        pool_of({"rise_to_apex": exact(9), "apex_hold": exact(0), "air_time": exact(20)})
    ).is_unsettled
    assert timeline(pool_of({"air_time": exact(20), "rise_to_apex": StoredFigure("open", 3, None)})) is None


def test_the_row_shows_every_press_and_what_is_unsettled():
    tried = (
        StoredPress((2,), True),
        StoredPress((2,), True),
        StoredPress((2, 3), True),
        StoredPress((5,), False),
    )
    row = window_row(display_figure(pool_of({"coyote": StoredFigure("open", 2, 4, presses=tried)}), "coyote"))
    assert [cell.zone for cell in row.cells] == ["inside", "inside", "unsettled", "unsettled", "outside"]
    assert len({(dot.x, dot.y) for dot in row.dots}) == 4
    assert row.description == "2 accepted at 2; 1 refused at 5; 1 accepted at 2 or 3"


@pytest.mark.parametrize(
    ("figure", "shown"),
    [
        (StoredFigure("exact", 1, 1, min_ms=16.7, max_ms=16.7), ("1 frame", "", "17 ms")),
        (StoredFigure("range", 4, 6, min_ms=66.7, max_ms=100), ("4–6 frames", "range", "67–100 ms")),
        (StoredFigure("open", 4, 6), ("4 to 6 frames", "open", "")),
        (StoredFigure("open", 4, None, min_ms=66.7), ("4 frames or more", "open", "67 ms or more")),
        (StoredFigure("open", None, 6), ("6 frames or fewer", "open", "")),
        (StoredFigure("open", 0, None, min_ms=0), ("Not known", "open", "")),
        (StoredFigure("disagree", 4, 5), ("4–5 frames", "trials disagree", "")),
        (StoredFigure("exact", 0, 0, min_ms=0, max_ms=0, discarded=True), ("Discarded", "", "")),
    ],
)
def test_a_figure_is_worded_by_its_status(figure, shown):
    display = display_figure(pool_of({"buffer": figure}), "buffer")
    assert (display.value, display.qualifier, display.milliseconds) == shown


def test_a_part_that_was_not_measured_has_a_title_and_none_of_the_wholes_caveats():
    part = StoredFigure("exact", 5, 5, part="none")
    pool = pool_of({"buffer": StoredFigure("exact", 5, 5, parts=(part,))}, (EnteredFigure("buffer", "none"),))
    assert (
        display_figure(pool, "buffer", "none").notes
        == "entered by an editor, not known to be corrected for delay"
    )
    missing = display_figure(pool, "buffer", "changing")
    assert (missing.title, missing.is_measured) == ("Jump buffer, changing direction", False)
    assert missing.caveats == []
