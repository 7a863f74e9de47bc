"""Characters made up from a seed: their size, shape and colours. Each is drawn about its feet."""

import random
from dataclasses import dataclass

from PIL import Image, ImageColor

from measurements.simulator.game import Pose
from measurements.simulator.looks import Extent, Look, Pen, from_hls

TINY = 8
LEAST_CONTRAST = 45  # grey levels between a character's body and what it usually stands in front of
COLOUR_TRIES = 30

# The height and width against the standing ones, the lean, the hands' height, and each foot's (x, y).
# The last three are shares of the character's size.
_Bearing = tuple[float, float, float, float, tuple[float, float], tuple[float, float]]
_POSES: dict[Pose, tuple[_Bearing, ...]] = {
    "idle": tuple((1, 1, 0, hands, (-0.2, 0), (0.2, 0)) for hands in (0, 0, 0.07, 0.07)),
    "run": (
        (1, 1, 0.08, 0.1, (-0.4, 0.06), (0.35, 0)),
        (0.95, 1, 0.08, 0, (-0.1, 0), (0.15, 0.08)),
        (1, 1, 0.08, -0.05, (-0.3, 0), (0.4, 0.06)),
        (0.95, 1, 0.08, 0, (-0.15, 0.08), (0.1, 0)),
    ),
    "crouch": ((0.72, 1.15, 0.05, 0, (-0.3, 0), (0.3, 0)),),
    "rise": ((1, 0.92, 0, 0.3, (-0.15, 0), (0.3, 0.12)),),
    "fall": ((1, 1.05, 0, 0.15, (-0.35, 0.06), (0.35, 0)),),
    "squash": ((0.8, 1.25, 0, -0.05, (-0.35, 0), (0.35, 0)),),
}


@dataclass(frozen=True)
class Creature:
    height: int
    width: int
    legs: float  # as shares of the height
    head: float  # 0: the face is on the body
    roundness: float  # of the body and the head: 0 is a box, and 0.5 an oval
    crest: str
    back: str
    marking: str
    arms: bool
    body: str
    skin: str
    trim: str
    boots: str


def invent(seed: int, look: Look, tiny: bool) -> Creature:
    rng = random.Random(f"creature {seed}")
    height = TINY if tiny else rng.randint(11, 24)
    hue = rng.random()
    behind = [_grey(colour) for colour in (look.near, look.far)]
    bodies = [from_hls(hue, rng.uniform(0.15, 0.85), rng.uniform(0.4, 0.9)) for _ in range(COLOUR_TRIES)]

    def contrast(colour: str) -> float:
        return min(LEAST_CONTRAST, *(abs(_grey(colour) - grey) for grey in behind))

    return Creature(
        height=height,
        width=min(max(round(height * rng.uniform(0.45, 1.05)), 6), 16),
        legs=rng.choice((0.12, 0.2, 0.3)),
        head=rng.choice((0, 0.35, 0.42, 0.5)),
        roundness=rng.choice((0, 0.15, 0.3, 0.5)),
        crest=rng.choice(("none", "ears", "hat", "antenna", "horn")),
        back=rng.choice(("none", "tail", "pack", "cape")),
        marking=rng.choice(("none", "belt", "belly", "stripes")),
        arms=rng.random() < 0.7,
        body=max(bodies, key=contrast),
        skin=from_hls(hue + rng.uniform(-0.4, 0.4), rng.uniform(0.6, 0.88), rng.uniform(0.3, 0.9)),
        trim=from_hls(hue + rng.uniform(0.25, 0.75), rng.uniform(0.35, 0.65), 0.85),
        boots=from_hls(rng.random(), rng.uniform(0.12, 0.35), 0.5),
    )


def draw_creature(
    creature: Creature, look: Look, extent: Extent, scale: int, pose: Pose, cycle_step: int
) -> Image.Image:
    """It faces right."""
    tall, wide, lean, hands, *feet = _POSES[pose][cycle_step % len(_POSES[pose])]
    inset = creature.height == TINY and bool(look.outline)  # so that its outline makes it no taller
    height, half = (creature.height - inset) * tall, creature.width * wide / 2
    lean *= creature.width
    top = -height * (1 if creature.crest == "none" else 0.84)
    hips = -max(height * creature.legs, 1)
    neck = top + (hips - top) * creature.head
    middle, limb = (neck + hips) / 2, max(1, round(creature.width / 6))
    pen = Pen(look, extent, scale)

    _draw_back(pen, creature, half, neck, hips, hands * height)
    for x, y in feet:
        x, y = x * creature.width, -y * height
        pen.block(creature.boots, (x - limb / 2, hips - 1, x + limb / 2, y))
        pen.block(creature.boots, (x - limb / 2, y - limb, x + limb / 2 + 1, y))
    trunk = half * (0.8 if creature.head else 1)
    _blob(pen, creature.body, (-trunk, neck - bool(creature.head), trunk, hips), creature.roundness)
    if creature.marking == "belly":
        pen.oval(creature.skin, trunk / 4, (middle + hips) / 2 - 0.5, trunk / 2, (hips - neck) / 4)
    for share in {"belt": (0.65,), "stripes": (0.5, 0.75)}.get(creature.marking, ()):
        y = neck + (hips - neck) * share
        pen.block(creature.trim, (-trunk + 0.5, y, trunk - 0.5, y + max(1, height / 14)))
    for side in (-1, 1) if creature.arms else ():
        pen.oval(creature.skin, side * half, middle - hands * height, limb * 0.8, limb * 0.8)

    _draw_crest(pen, creature, lean, half, top, -height)
    if creature.head:
        _blob(pen, creature.skin, (lean - half * 0.9, top, lean + half * 0.9, neck), creature.roundness)
    eyes = top + (neck - top if creature.head else middle - top) * 0.4
    pupil = "#14121c" if _grey(creature.skin if creature.head else creature.body) > 90 else "#f4f4ec"
    for x in (lean - half * 0.1, lean + half * 0.5):
        pen.block(pupil, (x, eyes, x + max(1, half / 5), eyes + max(1, height / 9)))
    return pen.finish(outlined=True)


def _draw_back(pen: Pen, creature: Creature, half: float, neck: float, hips: float, lift: float) -> None:
    if creature.back == "tail":
        pen.oval(creature.trim, -half * 1.1, hips - 1 - lift, half / 2, half / 4)
    elif creature.back == "pack":
        pen.block(creature.trim, (-half * 1.25, neck + 1, 0, hips - 1), 1)
    elif creature.back == "cape":
        pen.shape(creature.trim, (0, neck), (-half * 1.4, hips - lift), (0, hips))


def _draw_crest(pen: Pen, creature: Creature, x: float, half: float, base: float, tip: float) -> None:
    if creature.crest == "ears":
        for ear in (x - half * 0.55, x + half * 0.45):
            pen.shape(creature.body, (ear - half / 3, base + 2), (ear, tip), (ear + half / 3, base + 2))
    elif creature.crest == "hat":
        pen.block(creature.trim, (x - half * 0.6, tip, x + half * 0.6, base + 1))
        pen.block(creature.trim, (x - half, base - 1, x + half * 1.1, base + 1))
    elif creature.crest == "antenna":
        pen.block(creature.boots, (x - 0.5, tip, x + 0.5, base + 1))
        pen.block(creature.trim, (x - 1, tip, x + 1, (tip + base) / 2))
    elif creature.crest == "horn":
        pen.shape(creature.trim, (x - half / 2, base + 1), (x + half / 2, tip), (x + half / 2, base + 1))


def _blob(pen: Pen, colour: str, extent: Extent, roundness: float) -> None:
    left, top, right, bottom = extent
    if roundness == 0.5:
        pen.oval(colour, (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2)
    else:
        pen.block(colour, extent, int(roundness * min(right - left, bottom - top)))


def _grey(colour: str) -> float:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return 0.3 * red + 0.59 * green + 0.11 * blue
