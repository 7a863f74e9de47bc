from itertools import product
from xml.etree import ElementTree

import pytest

from loops.motion.ball import Ball
from loops.motion.seam import check_ball
from tests.loops.markup import of_class, rows, tree, words
from tests.loops.support import BALL, MAKE, table
from tests.support.pages import text_of

pytestmark = pytest.mark.django_db


def test_it_begins_as_the_bouncing_ball(client):
    made = client.get(f"{MAKE}my-bounce-loop.csv")
    assert table(made) == table(client.get(f"{BALL}bouncing-ball-loop.csv"))


def test_every_setting_reaches_the_page_its_link_and_its_downloads(client):
    query = "frames=8&fps=10&drop=160&radius=20&squash=0.5&spacing=free-fall&travel=30&wrap=on"
    document = tree(client.get(f"{MAKE}?{query}"))
    assert document.find(".//loop-player").get("data-fps") == "10"
    assert [row[2] for row in rows(document.find(".//table"))] == ["0", "10", "40", "90", "170"]
    assert "Free fall: 3 of 4 above halfway" in of_class(document, "diagram")[-1][0].get("aria-label")
    assert words(document.find(".//*[@id='made-link']")) == f"http://testserver{MAKE}?{query}"
    links = [link.get("href") for link in of_class(document, "downloads")[0].iter("a")]
    assert {link.partition("?")[2] for link in links if link != "#sources"} == {query}
    floor = table(client.get(links[0]))[4]
    wanted = {"time_s": "0.4", "width_scale": "2", "height_scale": "0.5", "sideways_px": "120"}
    assert wanted.items() <= floor.items()


@pytest.mark.parametrize(
    ("spacing", "depths"),
    [("even", ["0", "25", "50", "75", "100"]), ("eased", ["0", "14.64", "50", "85.36", "100"])],
)
def test_other_spacings(client, spacing, depths):
    document = tree(client.get(f"{MAKE}?frames=8&drop=100&squash=1&spacing={spacing}"))
    assert [row[2] for row in rows(document.find(".//table"))] == depths


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("", "Seam check: clean."),
        ("spacing=eased", "Seam check: clean."),
        ("travel=10&wrap=on", "Seam check: clean."),
        ("frames=25", "it stalls. Frame 25 is at the same height as frame 1"),
        ("spacing=even", "it jolts. Through frames 24, 1 and 2 the ball turns from 24 px up to 24 px down"),
        ("travel=10&wrap=off", "it jolts."),
        ("travel=10", "it jolts. From frame 24 to frame 1 the ball leaps 230 px back"),
    ],
)
def test_the_seam_check_names_the_frames(client, query, said):
    assert said in words(of_class(tree(client.get(f"{MAKE}?{query}")), "seam-check")[0])


def test_the_seam_check_holds_at_every_count_and_size():
    for frames, drop in product(range(4, 121), (20, 288, 599.999)):
        stall = ["stall"] * (frames % 2)
        assert [fault.kind for fault in check_ball(Ball(frames, drop=drop))] == stall
        assert [f.kind for f in check_ball(Ball(frames, drop=drop, spacing="even"))] == [*stall, "jolt"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("frames=121", "Frame count must be a whole number from 4 to 120."),
        ("frames=12.5", "Frame count must be a whole number from 4 to 120."),
        (f"frames={'9' * 5000}", "Frame count must be a whole number from 4 to 120."),
        ("fps=0", "Rate must be a number from 1 to 60 fps."),
        ("fps=nan", "Rate must be a number from 1 to 60 fps."),
        ("drop=1e999", "Drop must be a number from 20 to 600 px."),
        ("radius=%00", "Radius must be a number from 2 to 60 px."),
        ("squash=0", "Squash must be a number from 0.3 to 1."),
        ("spacing=<b>", "Spacing must be one of: free-fall, even, eased."),
        ("travel=-1", "Sideways travel must be a number from 0 to 40 px a frame."),
        ("travel=1&wrap=on", "To wrap, Sideways travel must be at least 2.86 px a frame"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_setting_is_named_with_its_limits(client, query, message):
    for name in ("", "my-bounce-loop.gif", "print/"):
        response = client.get(f"{MAKE}{name}?{query}")
        assert response.status_code == 400
        assert message in text_of(response)


@pytest.mark.parametrize(("frames", "drop", "radius"), list(product((4, 5, 120), (20, 600), (2, 60))))
def test_the_extremes_are_drawn_inside_the_picture(client, frames, drop, radius):
    query = f"frames={frames}&drop={drop}&radius={radius}&squash=0.3&travel={40 if radius > 2 else 0.001}"
    stage = of_class(tree(client.get(f"{MAKE}?{query}")), "stage")[0].find("svg")
    balls = stage.findall("g/ellipse")
    assert len(balls) == frames
    for ball, (centre, half, side) in product(balls, [("cx", "rx", "width"), ("cy", "ry", "height")]):
        assert (
            float(ball.get(half)) <= float(ball.get(centre)) <= float(stage.get(side)) - float(ball.get(half))
        )
    disk = ElementTree.fromstring(client.get(f"{MAKE}print/phenakistiscope.svg?{query}").content)
    assert len(disk.findall("{*}g")) == frames
