"""A modelled ball, always with a second one to compare it with."""

from dataclasses import replace
from itertools import pairwise

from loops.drawing.ball import MAGNIFICATION, arch, arch_step, ball_loop, magnified
from loops.drawing.loop import side_by_side
from loops.drawing.shapes import Ink
from loops.drawing.spacing import Ladder, LadderSide, spacing_chart
from loops.exhibits.ball_data import ball_facts, ball_table, fall_grid, timing_facts
from loops.exhibits.exhibit import Exhibit, LoopPlayer, PageFigure, SeamCheck
from loops.motion.ball import SPACINGS, Ball
from loops.motion.seam import check_ball
from publishing.credits import Credit
from publishing.text import number


def ball_exhibit(name: str, credit: Credit, ball: Ball, partner: Ball | None = None) -> Exhibit:
    """With a `partner` the pair is the subject. Without, the ball is set beside even steps or free fall."""
    other = partner or replace(ball, spacing="free-fall" if ball.spacing == "even" else "even")
    titles = [SPACINGS[each.spacing].name for each in (ball, other)]
    prefixes = [f"{each.spacing.replace('-', '_')}_" for each in (ball, other)]
    if ball.spacing == other.spacing:
        titles, prefixes = ["First ball", "Second ball"], ["first_", "second_"]
    loop, other_loop = ball_loop(ball, title=titles[0]), ball_loop(other, ink="second", title=titles[1])
    pair = side_by_side(loop, other_loop)
    pair_name = "pair" if partner else f"{other.spacing}-pair"
    seam = check_ball(ball)
    if partner:
        seam = [
            replace(fault, message=f"{title}: {fault.message}")
            for title, each in zip(titles, (ball, partner), strict=True)
            for fault in check_ball(each)
        ]

    loops = {"loop": loop, pair_name: pair}
    players = {
        "loop": PageFigure(
            LoopPlayer("loop", loop, (loop,)),
            f"{loop.timing}, with no tweening. The strip has every frame in order.",
        ),
        "pair": PageFigure(
            LoopPlayer(pair_name, pair, (loop, other_loop)),
            f"{pair.title}, in step. Both reach the floor in frame {ball.falling_frames + 1}.",
        ),
    }
    tables = [
        ball_table(f"{name}-loop", f"{loop.title}, frame by frame", {"": ball}),
        ball_table(f"{name}-{pair_name}", pair.title, dict(zip(prefixes, (ball, other), strict=True))),
    ]
    if partner:
        loops, players = dict(reversed(loops.items())), dict(reversed(players.items()))
        tables.reverse()
    figures = {
        **players,
        "spacing-chart": _spacing_figure(ball, other, titles),
        **_diagrams(ball),
        "seam-check": PageFigure(SeamCheck(seam)),
    }
    other_facts = {f"pair_{fact}": value for fact, value in ball_facts(other).items()}
    facts = {**timing_facts(loop), **ball_facts(ball), **other_facts}
    return Exhibit(name, credit, loops, figures, tuple(tables), arch(ball, annotated=False), seam, facts)


def _diagrams(ball: Ball) -> dict[str, PageFigure]:
    last = ball.frames
    return {
        "table": PageFigure(
            fall_grid(ball), "Distances and gaps of the fall. The rise uses the same drawings."
        ),
        "arch": PageFigure(
            arch(ball),
            f"The same heights, with a step of {number(arch_step(ball))} px to the side in every frame.",
        ),
        "first-frames": PageFigure(
            magnified(ball, (0, 1, 2)),
            f"Frames 1–3, magnified × {MAGNIFICATION}. The dashed line is the highest that the ball reaches.",
        ),
        "seam-frames": PageFigure(
            magnified(ball, (last - 2, last - 1, 0)),
            f"The seam, magnified × {MAGNIFICATION}: frames {last - 1} and {last}, then frame 1.",
        ),
    }


def _spacing_figure(ball: Ball, other: Ball, titles: list[str]) -> PageFigure:
    span = max(ball.drop, other.drop)
    ladders = [_ladder(ball, titles[0], "accent", span), _ladder(other, titles[1], "second", span)]
    halfway = f"halfway, {number(span / 2)} px down" if ball.drop == other.drop else "halfway down each drop"
    alt = "Spacing chart of the fall. " + " ".join(f"{ladder.title}: {ladder.note}." for ladder in ladders)
    caption = "Each rung is one frame of the fall, from the top to the touch. Close rungs are slow motion."
    return PageFigure(spacing_chart(ladders, halfway=halfway, alt=alt), caption)


def _ladder(ball: Ball, title: str, ink: Ink, span: float) -> Ladder:
    depths = [pose.depth for pose in ball.poses[: ball.falling_frames + 1]]
    gaps = [((above + below) / 2 / span, number(below - above, 1)) for above, below in pairwise(depths)]
    return Ladder(
        title,
        ink,
        LadderSide("Frame", [(depth / span, str(n)) for n, depth in enumerate(depths, 1)]),
        LadderSide("Gap, px", gaps, rungs=False),
        f"{ball.falling_frames_above_halfway} of {ball.falling_frames} above halfway",
        ball.drop / span,
    )
