import io

import numpy as np
import pytest
from PIL import Image, ImageColor

from measurements.engine import unmarked
from measurements.engine.refusal import Refusal
from measurements.engine.setup import Marks
from measurements.engine.trace import Trace, Tried
from measurements.inspection.record import inspect_unmarked
from measurements.inspection.tried import COLOURS, draw_tried
from tests.measurements.inspection.filmed import in_the_hand


def drawn(tried):
    return np.array(Image.open(io.BytesIO(draw_tried(in_the_hand()[0], tried))), int)


def square(name, frame, x, y):
    return Tried(name, frame, ((x, y), (x + 30, y), (x + 30, y + 30), (x, y + 30)), "moves")


def test_a_candidate_is_outlined_where_it_was_with_a_label_above():
    plain, marked = drawn([]), drawn([square("character", 0, 100, 200)])
    assert plain.shape == marked.shape
    rows, columns = np.nonzero(np.abs(marked - plain).max(2) > 60)
    # The picture is drawn at twice its size, below a heading.
    assert abs(columns.min() - 204) <= 4 and abs(rows.max() - 492) <= 4
    assert rows.min() < 410 and columns.max() > 320
    assert np.abs(marked[460, 204] - ImageColor.getrgb(COLOURS["character"])).max() < 40


def test_many_frames_make_a_few_panels():
    height, width, _ = drawn([]).shape
    tried = [square("button", frame, 40 * frame - 50, 100) for frame in range(20)]
    assert drawn(tried).shape == (4 * height, width, 3)


@pytest.mark.parametrize(("cause", "reported"), [("no_input", 0), ("capture_rate", 1)])
def test_a_refusal_comes_with_its_own_pass(monkeypatch, cause, reported):
    video, filmed = in_the_hand()
    passes = [Trace(filmed.setup, takeoffs=(at,)) for at in range(2)]

    def refuse(video, marks, progress, traces, tried, searching):
        traces += passes
        raise Refusal(cause, "Refused.")

    monkeypatch.setattr(unmarked, "observe_unmarked", refuse)
    inspection, refusal, _ = inspect_unmarked(video, Marks())
    assert (inspection.setup, inspection.trace, refusal.cause) == (filmed.setup, passes[reported], cause)
