"""Each look changes the game's picture as it says, and the play not at all."""

import numpy as np
import pytest

from measurements.simulator.costume import Costume
from measurements.simulator.looks import LOOKS
from measurements.simulator.options import Camera, Play, Rules
from measurements.simulator.rig import Rig
from measurements.simulator.scene import Scene
from measurements.simulator.scripts import perform
from measurements.simulator.sorting import sort_presses


def filmed(*acts, **rules):
    """The bot, the first press, and a function that draws a game frame."""
    chosen = Rules(**{"animated": False, "blank_sky": True, **rules})
    bot = perform("mixed", None, chosen, Play(acts=acts or ("jump",)))
    scene = Scene(chosen, bot.level, bot.states, scale=2)
    return bot, sort_presses("mixed", bot)[0], lambda frame: np.asarray(scene.picture(frame), int)


def changed(before, after):
    """The top, bottom, left and right of what differs, in game pixels."""
    rows, columns = np.nonzero((before != after).any(axis=2))
    return (rows.min() // 2, rows.max() // 2, columns.min() // 2, columns.max() // 2) if len(rows) else None


def top_of_character(picture):
    return np.nonzero((picture != picture[0, 0]).any(axis=(1, 2)))[0][0] // 2


@pytest.mark.parametrize(
    ("option", "same", "different"),
    [
        ({"dust": True}, ("input", -1), ("landing", 3)),
        ({"dust": True}, ("fall", 3), ("rise", 3)),
        ({"somersault": True}, ("landing", 0), ("apex", 0)),
        ({"top_pose": True}, ("apex", -1), ("apex", 0)),
        ({"landing_squash": 0}, ("landing", -1), ("landing", 0)),
        ({"grass": True}, None, ("input", -1)),
        ({"world": 3}, None, ("input", -1)),
    ],
)
def test_a_look_shows_when_it_should(option, same, different):
    bot, jump, plain = filmed()
    other_bot, _, other = filmed(**option)
    assert [state.y for state in bot.states] == [state.y for state in other_bot.states]
    for moment, differs in ((same, False), (different, True)):
        if moment:
            frame = getattr(jump, moment[0]) + moment[1]
            assert bool(changed(plain(frame), other(frame))) == differs


def test_airborne_poses_can_sit_higher():
    _, jump, plain = filmed()
    _, _, lifted = filmed(air_lift=3)
    frames = (0, jump.apex, jump.landing)
    assert [top_of_character(plain(n)) - top_of_character(lifted(n)) for n in frames] == [0, 3, 0]


def test_a_tiny_character_bobs_on_the_ground_and_in_the_air():
    _, jump, steady = filmed(tiny=True)
    _, _, bobbing = filmed(tiny=True, bob=True)
    assert top_of_character(steady(0)) == 84 - 8
    for frames in (range(14), range(jump.rise, jump.landing)):
        assert {top_of_character(bobbing(n)) - top_of_character(steady(n)) for n in frames} == {0, 1}


@pytest.mark.parametrize("thing", ["enemy", "coin", "counter"])
def test_other_things_move_while_the_character_stands(thing):
    bot, jump, picture = filmed(**{thing: True})
    _, _, left, right = changed(picture(0), picture(jump.input - 1))
    assert not left <= bot.state.x <= right


def test_a_twin_jumps_with_the_character():
    bot, jump, picture = filmed(twin=True)
    x = round(2 * bot.state.x)
    top = picture(jump.apex)[:160]
    assert np.array_equal(top[:, x - 20 : x + 20], top[:, x - 68 : x - 28])
    assert (top[:, x] != top[0, 0]).any()


def test_a_locked_view_keeps_the_character_still_and_loses_the_ground():
    _, jump, picture = filmed(follow="locked", raise_view=20, air_poses=False)
    assert top_of_character(picture(0)) == top_of_character(picture(jump.apex))
    assert changed(picture(jump.apex - 2), picture(jump.apex)) is None
    assert changed(picture(0), picture(jump.apex))


def test_the_picture_is_black_at_a_respawn():
    bot, _, picture = filmed("fade_press", counter=True)
    respawn = max(n for n, state in enumerate(bot.states) if state.cut)
    assert picture(respawn).max() == 0 < picture(respawn + 3).max()


def test_characters_vary_in_size_shape_and_colour():
    costumes = [Costume(Rules(character=seed), LOOKS["pixel"], 2) for seed in range(12)]
    [cel] = costumes[0].cels(perform("jump", 0, Rules(), Play()).states[:1])
    pictures = [costume.picture(cel) for costume in costumes]
    assert len({costume.size for costume in costumes}) >= 10
    assert len({picture.getchannel("A").tobytes() for picture in pictures}) == 12
    assert len({frozenset(colour for _, colour in picture.getcolors()) for picture in pictures}) == 12


@pytest.mark.parametrize(("edge", "outside"), [("left", [0, 3]), ("right", [1, 2]), ("top", [0, 1])])
def test_an_edge_of_the_screen_can_be_out_of_shot(edge, outside):
    corners = Rig(Camera(out_of_shot=edge), Rules()).corners
    assert [n for n, (x, y) in enumerate(corners) if not (0 <= x < 480 and 0 <= y < 360)] == outside
