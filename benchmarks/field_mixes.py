"""Film random mixes of living-room conditions with the corpus's camera, and score them.

python -m benchmarks.field_mixes FOLDER [--seed N]

A mix follows from its seed alone, so a new seed gives captures that the engine has never seen.
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
# Each tape's seed is one more than the last's.
TAPES = (
    "stage-crouch-hold",
    "supertux-jump",
    "godot-jump",
    "mrrescue-jump",
    "stage-scrolling",
    "supertux-buffer-none",
    "supertux-coyote",
    "caverns-buffer",
    "stage-buffer-none",
    "stage-30fps",
    "stage-short-taps",
    "arcade-jump",
    "caverns-jump",
    "stage-buffer-away",
    "godot-coyote",
)
Choices = dict[str, tuple[float | str, ...]]
# The first whose chance is above one draw.
DISPLAYS: tuple[tuple[float, Choices], ...] = (
    (0.15, {"display": ("crt",), "response": (0.6, 0.8, 1.5), "exposure": (0.8, 0.9, 0.95)}),
    (0.27, {"display": ("bfi",), "response": (1, 2, 4)}),
    (0.42, {"pwm": (0.3, 0.45, 0.55), "pwm-hz": (120, 180, 200, 240, 360), "exposure": (0.5, 0.6, 0.8)}),
    (0.58, {"refresh": (120, 144, 165), "response": (1.5, 2, 4)}),
    (0.68, {"scan": ("right",), "response": (4, 7)}),
    (1.0, {"response": (2, 4, 6)}),
)
# Each has a draw of its own.
CONDITIONS: tuple[tuple[float, Choices], ...] = (
    (0.4, {"turn": (90, 180, 270)}),
    (0.4, {"sway": (2, 4, 6, 8)}),
    (0.2, {"bump": (6, 12, 18)}),
    (0.2, {"lead": (0.8, 1.5)}),
    (0.3, {"hunt": (0.3, 0.5, 0.8)}),
    (0.2, {"barrel": (0.05, 0.1, 0.12)}),
    (0.2, {"bright": (1.4, 1.8, 2.2)}),
    (0.25, {"glare": (0.03, 0.06, 0.1)}),
    (0.15, {"moire": (0.08,)}),
    (0.3, {"mains": (0.1, 0.2)}),
    (0.25, {"fill": (0.5, 0.55, 0.68)}),
    (0.3, {"noise": (3, 4), "crf": (25, 27)}),
)
THUMB: Choices = {
    "hover": (0, 1, 2, 3, 5, 8),
    "cover": (0.4, 0.5, 0.6, 0.7, 0.8),
    "loose": (0.1, 0.1, 0.4, 0.8, 1),
    "defocus": (1, 1.5, 1.5, 2.5),
}


def draw_mix(seed: int, tape: str) -> dict[str, float | str]:
    draws = random.Random(seed * 7919)
    mix: dict[str, float | str] = {"seed": seed, "lag": draws.randint(1, 4)}

    def choose(choices: Choices) -> None:
        mix.update(
            {name: draws.choice(values) if values[1:] else values[0] for name, values in choices.items()}
        )

    if draws.random() < 0.3 and not any(name in tape for name in ("30fps", "caverns")):
        mix["game-fps"] = 59.94
    elif "supertux" in tape:
        mix["game-fps"] = 60  # it steps at 66.67 Hz, which no display shows evenly
    if draws.random() < 0.3:
        mix["fps"] = 239.76
    drawn = draws.random()
    choose(next(choices for chance, choices in DISPLAYS if drawn < chance))
    for chance, choices in CONDITIONS:
        if draws.random() < chance:
            choose(choices)
    choose({"light": (1,)} if draws.random() < 0.25 else THUMB)
    return mix


def main() -> int:
    parser = argparse.ArgumentParser(description="Film random mixes of conditions, and score them.")
    parser.add_argument(
        "folder", type=Path, help="where the captures are kept; those already there are reused"
    )
    parser.add_argument("--seed", type=int, default=800)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    names = []
    for seed, tape in enumerate(TAPES, arguments.seed):
        names.append(f"m{seed}-{tape}")
        flags = [f"--{name}={value}" for name, value in draw_mix(seed, tape).items()]
        print(names[-1], *flags, flush=True)
        if not (arguments.folder / f"{names[-1]}.truth.json").exists():
            camera = [sys.executable, CORPUS / "tools" / "field.py", CORPUS / "tapes" / tape]
            subprocess.run([*map(str, camera), str(arguments.folder / names[-1]), *flags], check=True)
    scorer = [sys.executable, str(CORPUS / "tools" / "score.py"), "--captures", str(arguments.folder)]
    return subprocess.run([*scorer, "--figures", "0", "--trials", "0", *names], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
