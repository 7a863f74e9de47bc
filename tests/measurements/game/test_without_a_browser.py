"""The game's pure modules, under Node's own test runner."""

import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("tests", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_module(tests):
    if not (node := shutil.which("node")):
        pytest.skip("Node.js is not on PATH.")
    done = subprocess.run([node, "--test", tests], capture_output=True, text=True, check=False, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
