"""Draw games at random, and film a loose player in each, with its marks and its truth.

python -m benchmarks.fresh_games FOLDER [--seed N] [--count N] [--trials N]

A game follows from its seed alone, so a new seed gives one that the engine has never seen.
"""

import argparse
import json
import random
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from measurements.simulator.answers import RightAnswer
from measurements.simulator.film import Camera, Filmed, Play, Rules, TrueTrial, film

PROTOCOLS = ("jump", "coyote", "buffer", "mixed")  # in turn, so that any four seeds in a row have each
NO_LIMIT = 999  # the scorer cannot compare a bound with null
RATES = (60, 60, 60, 59.94)


@dataclass(frozen=True)
class FreshGame:
    name: str
    protocol: str
    rules: Rules
    camera: Camera
    play: Play


class Dice(random.Random):
    def chance(self, share: float) -> bool:
        return self.random() < share

    def sometimes(self, share: float, least: int, most: int) -> int:
        return self.randint(least, most) if self.chance(share) else 0


def draw_game(seed: int) -> FreshGame:
    dice, protocol = Dice(f"game {seed}"), PROTOCOLS[(seed - 1) % len(PROTOCOLS)]
    rules = _draw_view(dice, protocol, _draw_looks(dice, _draw_physics(dice, protocol), seed))
    play = Play(
        player=seed,
        heading=dice.choice((1, 1, -1)),
        pause=dice.randint(20, 36) if protocol == "jump" else dice.randint(8, 12),
        standing_jumps=dice.randint(4, 6),
        case="changing" if protocol == "buffer" and dice.chance(0.25) else "none",
    )
    return FreshGame(f"fresh-{seed}-{protocol}", protocol, rules, _draw_camera(dice, rules, seed), play)


def _draw_physics(dice: Dice, protocol: str) -> Rules:
    rise, height = dice.randint(11, 17), dice.uniform(30, 46)
    gravity = round(2 * height / (rise * (rise + 1)) * 64) / 64  # exact in binary, so the rise ends on time
    fall_gravity = gravity * dice.choice((1, 1, 1.25, 1.5))
    floor = dice.sometimes(0.55, 18, int(height) - 8)
    floats = dice.chance(0.2)
    # Late presses must fit in the fall to the floor, and early ones in the fall of a jump.
    latest = int((2 * floor / fall_gravity) ** 0.5) - 4 if floor and not floats else 8
    earliest = int((2 * height / fall_gravity) ** 0.5) - 6
    buffer = dice.sometimes(0.85, 2, min(max(earliest, 2), 8))
    return Rules(
        game_fps=30 if protocol == "jump" and dice.chance(0.15) else dice.choice(RATES),
        jump_speed=gravity * rise,
        gravity=gravity,
        fall_gravity=fall_gravity,
        fastest_fall=dice.choice((5, 9, 9, 9)),
        whole_pixels=dice.chance(0.5),
        anticipation=dice.sometimes(0.2, 1, 4),
        apex_hold=dice.choice((0, 1, 1, 2, 3)),
        variable_height=dice.chance(0.7),
        landing_squash=dice.sometimes(0.6, 2, 5),
        coyote=dice.sometimes(0.85, 2, min(max(latest, 2), 8)),
        floats=floats,
        buffer=buffer,
        keeps_held_press=dice.chance(0.1),
        buffer_delay=dice.sometimes(0.2, 1, 2) if buffer else 0,
        momentum=dice.sometimes(0.7, 4, 10),
        step=dice.sometimes(0.5, 8, 18),
        floor_below=floor,
        pit=dice.chance(0.5),
        fade=dice.sometimes(0.85, 8, 16),
        run_speed=dice.choice((1.5, 1.75, 2, 2, 2.25, 2.5)),
    )


def _draw_looks(dice: Dice, rules: Rules, seed: int) -> Rules:
    tiny, air_poses = dice.chance(0.2), dice.chance(0.85)
    return replace(
        rules,
        look="pixel" if tiny else dice.choice(("pixel", "pixel", "smooth", "smooth", "dark")),
        world=seed,
        character=seed,
        overhang=dice.randint(0, 3),
        tiny=tiny,
        bob=dice.chance(0.7 if tiny else 0.15),
        somersault=dice.chance(0.15),
        air_poses=air_poses,
        top_pose=air_poses and rules.apex_hold > 0 and dice.chance(0.4),
        air_lift=0 if tiny else dice.sometimes(0.25, 1, 3),
        flips=dice.chance(0.9),
        dust=dice.chance(0.35),
        grass=not tiny and dice.chance(0.3),
        enemy=dice.chance(0.35),
        coin=dice.chance(0.35),
        counter=dice.chance(0.4),
        passers=dice.sometimes(0.15, 1, 2),
    )


def _draw_view(dice: Dice, protocol: str, rules: Rules) -> Rules:
    rules = replace(rules, blank_sky=dice.chance(0.2), parallax=dice.chance(0.8))
    if protocol == "jump" and dice.chance(0.12):
        return replace(rules, twin=True)
    if dice.chance(0.25):
        return replace(rules, follow="locked", raise_view=dice.sometimes(0.4, 8, 20))
    return replace(
        rules, follow=dice.choice(("still", "still", "x", "xy")), follow_ease=dice.uniform(0.08, 0.3)
    )


def _draw_camera(dice: Dice, rules: Rules, seed: int) -> Camera:
    camera = Camera(
        # A tiny character is then 19 pixels tall, and no other is less than 20.
        size=(600, 450) if rules.tiny else (480, 360),
        fps=dice.choice((240, 240, 239.76)),
        seed=seed,
        delay_frames=dice.randint(1, 4) + dice.uniform(0.3, 0.7),
        pixel_ms=dice.uniform(2, 6),
        drift_ppm=dice.uniform(-500, 500),
        backlight_flicker=0.1 * dice.chance(0.15),
        out_of_shot=dice.choice(("left", "right", "top")) if dice.chance(0.15) else "none",
        perspective=dice.uniform(0, 2),
        sway_px=dice.sometimes(0.25, 1, 2),
        blur_px=dice.choice((0, 0.6)),
        room_flicker=0.1 * dice.chance(0.15),
        noise=dice.uniform(1, 2),
        indicator="light" if dice.chance(0.2) else "travel",
        touches=dice.sometimes(0.2, 1, 2),
        crf=dice.randint(21, 24),
    )
    if dice.chance(0.3):
        return replace(camera, thumb="true_size", hover_mm=dice.uniform(1, 5), cover=dice.uniform(0.4, 0.6))
    return camera


def setup_file(game: FreshGame, filmed: Filmed) -> dict[str, Any]:
    marks = {name: mark for name, mark in msgspec.to_builtins(filmed.setup).items() if mark is not None}
    if game.rules.twin:
        del marks["character"]  # one truth serves with marks and without
    return marks


def truth_file(game: FreshGame, filmed: Filmed) -> dict[str, Any]:
    drawn = {"rules": asdict(game.rules), "player": asdict(game.play), "camera": asdict(game.camera)}
    if game.rules.twin:
        return {"refused": "no_character", **drawn}
    return {
        "frames": len(filmed.times),
        "game_fps": game.rules.game_fps,
        "figures": {name: list(map(_answer, answers)) for name, answers in filmed.answers.items()},
        "motion": _visible_motion(game, filmed),
        "trials": [_trial(trial) for trial in filmed.trials],
        "play": [press.input for press in filmed.play],
        "play_reasons": [press.reason for press in filmed.play],
        "input_slack": 2 if game.camera.thumb == "true_size" and game.camera.indicator == "travel" else 1,
        "true_figures": filmed.figures,
        "true_motion": filmed.motion,
        **drawn,
    }


def _answer(answer: RightAnswer) -> dict[str, Any]:
    most = NO_LIMIT if answer.max is None else answer.max
    bounds = {"inside": [answer.min, most]} if answer.roughly else {"min": answer.min, "max": most}
    return {"status": answer.status, **bounds}


def _trial(trial: TrueTrial) -> dict[str, Any]:
    if trial.kind != "jump":
        return {name: getattr(trial, name) for name in ("kind", "input", "accepted", "offset", "flipped")}
    apex, fall = [trial.earliest_apex, trial.apex], [trial.fall, trial.latest_fall]
    if trial.groundless:
        apex = fall = [trial.earliest_apex, trial.latest_fall]
    events = {"rise": [trial.rise], "apex": apex, "fall": fall, "landing": [trial.landing]}
    return {"kind": "jump", "input": trial.input, **events}


def _visible_motion(game: FreshGame, filmed: Filmed) -> dict[str, tuple[float, float]]:
    """The quantities of the protocol that the picture can give."""
    if game.camera.out_of_shot == "top":  # the unit is out of shot
        return {}
    arc = game.protocol in ("jump", "mixed")
    arc &= not any(trial.groundless for trial in filmed.trials if trial.kind == "jump")
    return {name: span for name, span in filmed.motion.items() if arc or name == "ledge_speed"}


def write_game(folder: Path, game: FreshGame, trials: int | None = None) -> Filmed:
    """The truth is written last, so a game that has one is whole."""
    video = folder / f"{game.name}.mp4"
    filmed = film(video, game.protocol, trials=trials, rules=game.rules, camera=game.camera, play=game.play)
    video.with_suffix(".setup.json").write_text(json.dumps(setup_file(game, filmed)))
    video.with_suffix(".truth.json").write_text(json.dumps(truth_file(game, filmed)))
    return filmed


def main() -> None:
    parser = argparse.ArgumentParser(description="Film a loose player in games that are drawn at random.")
    parser.add_argument("folder", type=Path, help="where the captures go")
    parser.add_argument("--seed", type=int, default=1, help="of the first game; each next one adds 1")
    parser.add_argument("--count", type=int, default=8)
    parser.add_argument("--trials", type=int, help="presses for each window, or jumps; 10 to 20 if not given")
    arguments = parser.parse_args()
    if min(arguments.count, 1 if arguments.trials is None else arguments.trials) < 1:
        parser.error("--count and --trials must be 1 or more")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        game, began = draw_game(seed), time.process_time()
        filmed = write_game(arguments.folder, game, arguments.trials)
        print(
            f"{game.name}: {filmed.times[-1]:.0f} s, {len(filmed.trials)} trials and {len(filmed.play)} other"
            f" presses, filmed in {time.process_time() - began:.0f} s of CPU",
            flush=True,
        )


if __name__ == "__main__":
    main()
