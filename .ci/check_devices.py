#!/usr/bin/env python3
"""Check `hangtime probe` against real devices' files and the expected.json beside them."""

import argparse
import json
import math
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHECKED = ("frames", "rotation", "capture_fps", "usable")


def differences(video: Path, expected: dict[str, float]) -> list[str]:
    command = [str(ROOT / "bin" / "hangtime"), "probe", str(video), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    if done.returncode:
        return [f"exit {done.returncode}: {(done.stdout + done.stderr).strip()}"]
    found = json.loads(done.stdout)
    return [
        f"{name} is {found[name]}, not {expected[name]}"
        for name in CHECKED
        if name in expected and not math.isclose(found[name], expected[name], abs_tol=0.001)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT.parent / "shared" / "corpus" / "devices")
    folder = parser.parse_args().folder
    files = json.loads((folder / "expected.json").read_text())
    agreeing = 0
    for name, expected in files.items():
        wrong = differences(folder / name, expected)
        agreeing += not wrong
        print(f"{name}: {'; '.join(wrong) or 'agrees'}")
    print(f"{agreeing} of {len(files)} agree")
    return 0 if files and agreeing == len(files) else 1


if __name__ == "__main__":
    sys.exit(main())
