"""A jump for a site that has published none: the demonstration game's, drawn from its rules."""

from functools import cache, partial
from itertools import pairwise

from measurements.charts.arcs import FilmedArc, draw_arc, event_frames
from measurements.charts.drawing.sheet import Chart
from measurements.charts.playable.flights import landing_on
from measurements.charts.playable.settings import RUNNING, TITLES, speed_option
from measurements.charts.playable.values import ArcOption, JumpTop, PlayOption, PlaySetting, frames_label
from measurements.charts.words import FIGURES
from measurements.public.playable import DEMONSTRATION, PlayableJump
from measurements.simulator.game import Platformer
from measurements.simulator.level import Level
from measurements.simulator.options import Rules
from publishing.licences import CC_BY

NAME = "Our demonstration game"
CHARACTER_HEIGHT = 16  # game pixels
INPUT_TO_RISE = 3  # a game and a screen together commonly take about this many frames


@cache
def demonstration_chart() -> Chart:
    arc = _arc()
    return Chart(
        "A jump in our demonstration game, frame by frame",
        "The character’s height in each frame, with the input, rise, apex, fall and landing marked.",
        partial(draw_arc, arc=arc, events=event_frames(arc.counts)),
        key="Each dot is one frame. This is not a real game; the jump is drawn from its rules, not filmed.",
    )


@cache
def demonstration_jump() -> PlayableJump:
    rules, arc = Rules(), _arc()
    fps, air = rules.game_fps, arc.counts["air_time"][0]
    top = JumpTop(arc.counts["rise_to_apex"][0], arc.counts["apex_hold"][0])
    flight = ArcOption(air, frames_label(air, fps), "", landing_on(arc.heights, air), (top,))
    settings = {"air_time": PlaySetting(FIGURES["air_time"][0], "rules", (flight,))}
    for name, title in TITLES.items():
        count = getattr(rules, name)
        settings[name] = PlaySetting(title, "rules", (PlayOption(count, frames_label(count, fps), ""),))
    speed = speed_option(rules.run_speed * fps / CHARACTER_HEIGHT)
    return PlayableJump(
        reference=DEMONSTRATION,
        game=NAME,
        name=NAME,
        set_up=f"Not a real game, and not filmed · {fps:g} fps",
        fps=fps,
        credit=f"Hangtime, {CC_BY.name}.",
        path="",
        settings=settings | {"run_speed": PlaySetting(RUNNING, "rules", (speed,))},
    )


def _arc() -> FilmedArc:
    game = Platformer(rules := Rules(), Level(), 0)
    heights = [0.0]
    while len(heights) == 1 or heights[-1]:
        if (height := game.tick(held=True, run=0).y / CHARACTER_HEIGHT) or len(heights) > 1:
            heights.append(height)
    steps = [later - earlier for earlier, later in pairwise(heights)]
    counts = {
        "input_to_rise": INPUT_TO_RISE,
        "rise_to_apex": sum(step > 0 for step in steps),
        "apex_hold": steps.count(0),
        "air_time": len(steps) - 1,
    }
    return FilmedArc(0, 0, 1000 / rules.game_fps, tuple(heights), {n: (c, c) for n, c in counts.items()})
