"""The setup that was used, put so that a person can keep it and give it again."""

import json
from collections.abc import Collection

from measurements.engine import serial
from measurements.engine.setup import Setup

# The fields that are found when they are left out.
MARK_NAMES = {
    "screen": "the screen",
    "button": "the button",
    "character": "the character",
    "game_fps": "the game's rate",
}
AGAIN = "This is the setup that was used. Saved as a file, it can be given as --setup."


def setup_text(setup: Setup) -> str:
    """A setup file, with a field on each line. It is ASCII, so that no terminal changes it."""
    fields = serial.dump(setup).items()
    lines = (f'  "{name}": {json.dumps(value)}' for name, value in fields if value is not None)
    return "{\n" + ",\n".join(lines) + "\n}"


def setup_used(setup: Setup, sought: Collection[str]) -> str:
    return f"{found_marks(sought)}\n{AGAIN}\n{setup_text(setup)}".lstrip()


def found_marks(sought: Collection[str]) -> str:
    """A sentence, or nothing if every mark was given."""
    names = [words for name, words in MARK_NAMES.items() if name in sought]
    listed = " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
    return listed and f"Hangtime found {listed}."
