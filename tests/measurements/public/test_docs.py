"""The examples in docs/api.md and docs/submitting.md, run as a reader would run them."""

import doctest
import os
import re
import shutil
import subprocess

import msgspec
import pytest

from tests.clips import clip
from tests.support.site import PATIENCE, ROOT

READING, EDITING = (ROOT / "docs" / "api.md").read_text().split("\n## With a token\n")
WITH_A_TOKEN = (ROOT / "docs" / "submitting.md").read_text() + EDITING
MARK = "--- next command ---"

pytestmark = pytest.mark.skipif(not all(map(shutil.which, ("curl", "jq"))), reason="curl or jq is missing.")


def run_examples(text, folder, **environment):
    blocks = "".join(re.findall(r"```console\n(.*?)```", text, re.S))
    examples = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", blocks, re.M)
    script = "set -euo pipefail\n" + "".join(f"{command}\necho '{MARK}'\n" for command, _ in examples)
    done = subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env=os.environ | {"no_proxy": "*", "DJANGO_SETTINGS_MODULE": "hangtime.settings"} | environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    for (command, promised), printed in zip(examples, done.stdout.split(f"{MARK}\n")[:-1], strict=True):
        assert doctest.OutputChecker().check_output(promised, printed, doctest.ELLIPSIS), (
            f"{command}\n{printed}"
        )
    return len(examples)


@pytest.mark.django_db(transaction=True, reset_sequences=True)
def test_the_examples_of_reading(live_server, made, tmp_path):
    assert run_examples(READING, tmp_path, SITE=live_server.url) == READING.count("\n$ ")


def test_the_examples_with_a_token(new_site, tmp_path):
    video, filmed = clip("jump", trials=3)
    shutil.copy(video, tmp_path / "jump.mp4")
    (tmp_path / "jump.setup.json").write_bytes(msgspec.json.encode(filmed.setup))
    (tmp_path / "tap.mp4").write_bytes(clip(trials=2)[0].read_bytes())
    (tmp_path / "bin").symlink_to(ROOT / "bin")
    site = new_site().start()
    ran = run_examples(WITH_A_TOKEN, tmp_path, SITE=site.url, HANGTIME_TOKEN=site.first_editor().token)
    assert ran == WITH_A_TOKEN.count("\n$ ")
