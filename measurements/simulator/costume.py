"""Which picture of the character each game frame shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageOps

from measurements.simulator import creatures, sprites
from measurements.simulator.game import GameState, Pose
from measurements.simulator.looks import Extent, Look
from measurements.simulator.options import Rules

ROOMY = (-22, -36, 22, 12)  # holds the largest character at any angle
BOB_STEPS = 7  # for which the character is up, and then down
FEET = 1  # rows that stay where they are in a bob
TURNS = 12  # pictures in a somersault


@dataclass(frozen=True)
class Cel:
    pose: Pose
    cycle_step: int
    facing: int
    sunk: bool
    turn: int
    lift: int  # pixels above the character's true place


class Costume:
    """`size` is that of the standing character, and `extent` that of each picture about its feet."""

    def __init__(self, rules: Rules, look: Look, scale: int) -> None:
        self._rules, self._look, self._scale = rules, look, scale
        invented = rules.character is not None or rules.tiny
        self._creature = creatures.invent(rules.character or 0, look, rules.tiny) if invented else None
        self.size = (self._creature.width, self._creature.height) if self._creature else sprites.SIZE
        self.extent: Extent = ROOMY if invented or rules.somersault else sprites.EXTENT
        self.picture = cache(self._draw)

    def cels(self, states: Sequence[GameState]) -> list[Cel]:
        rules, cels = self._rules, []
        # A somersault is over a little before an ordinary jump is.
        spin_steps = 1.5 * rules.jump_speed / rules.gravity
        took_off: int | None = None
        for before, state in zip([states[0], *states], states, strict=False):
            pose, airborne = state.pose, state.pose in ("rise", "fall")
            if not airborne:
                took_off = None
            elif pose == "rise" and before.pose != "rise":
                took_off = state.steps
            if rules.top_pose and pose == "rise" and state.y == before.y and state.steps > before.steps:
                pose = "fall"
            if airborne and not rules.air_poses:
                pose = "idle"
            spun = 0 if took_off is None or not rules.somersault else (state.steps - took_off) / spin_steps
            cycle_step = state.steps // (4 if pose == "run" else 9) % sprites.CYCLE if rules.animated else 0
            cels.append(
                Cel(
                    pose,
                    cycle_step,
                    facing=state.facing if rules.flips else 1,
                    sunk=rules.bob and state.steps // BOB_STEPS % 2 == 1,
                    turn=math.floor(TURNS * spun) if spun < 1 else 0,
                    lift=rules.air_lift if airborne else 0,
                )
            )
        return cels

    def _draw(self, cel: Cel) -> Image.Image:
        scale, (left, top, _, _) = self._scale, self.extent
        if self._creature:
            image = creatures.draw_creature(
                self._creature, self._look, self.extent, scale, cel.pose, cel.cycle_step
            )
        else:
            image = sprites.character(self._look, self.extent, scale, cel.pose, cel.cycle_step)
        if cel.sunk:
            above = (0, 0, image.width, round(-top - FEET - 1) * scale)
            body = image.crop(above)
            image.paste((0, 0, 0, 0), above)
            image.paste(body, (0, scale))
        if cel.turn:
            middle = (-left * scale, (-top - self.size[1] / 2) * scale)
            resample = Image.Resampling.NEAREST if self._look.pixelated else Image.Resampling.BILINEAR
            image = image.rotate(-360 * cel.turn / TURNS, resample, center=middle)
        return image if cel.facing > 0 else ImageOps.mirror(image)
