import av
import numpy as np
import pytest

from measurements.engine.agreement import agree
from measurements.engine.finding.propose import Proposal, propose
from measurements.engine.observe import observe
from measurements.engine.setup import Setup
from measurements.engine.trials import read_trials
from tests.clips import clip
from tests.measurements.engine.measuring import exactly, said


@pytest.mark.parametrize("options", [{}, {"game_fps": 30, "indicator": "light"}])
def test_the_proposed_marks_give_the_true_figures(options):
    path, filmed = clip(**options)
    found = propose(path)
    assert np.abs(np.subtract(found.screen, filmed.setup.screen)).max() < 8
    assert (found.game_fps, found.button.indicator) == (filmed.setup.game_fps, filmed.setup.button.indicator)
    x, y, width, height = filmed.setup.button.box
    left, top, wide, tall = found.button.box
    assert x < left + wide / 2 < x + width and y < top + tall / 2 < y + height
    setup = Setup("jump", found.game_fps, found.screen, found.button, found.character)
    figures = said(agree([read_trials(observe(path, setup))]))
    assert figures == exactly({name: filmed.figures[name] for name in figures})


def test_nothing_is_proposed_for_a_blank_video(tmp_path):
    with av.open(tmp_path / "blank.mp4", "w") as video:
        stream = video.add_stream("mpeg4", 240, width=160, height=120)
        for _ in range(240):
            video.mux(
                stream.encode(av.VideoFrame.from_ndarray(np.full((120, 160, 3), 90, np.uint8), "rgb24"))
            )
        video.mux(stream.encode())
    assert propose(tmp_path / "blank.mp4") == Proposal()
