"""Send a corpus capture through a real site, its worker and approval, and expect its true figures.

python .ci/check_publishing.py CAPTURES NAME
"""

import html
import json
import re
import sys
import tempfile
from pathlib import Path

from tests.support.site import Site, Visitor

PATIENCE = 600  # seconds: other checks share the cores


def check(site, folder, name):
    truth = json.loads((folder / f"{name}.truth.json").read_text())["figures"]
    editor = site.first_editor()
    upload = editor.upload(folder / f"{name}.mp4", (folder / f"{name}.setup.json").read_bytes())
    run = editor.finished(upload, PATIENCE)
    assert run["state"] == "measured", run["message"]
    editor.approve(run)

    reader = Visitor(site)
    [configuration] = reader.api("configurations/")["results"]
    [pool] = configuration["publication"]["variants"]
    page = reader.get(f"/measurements/{run['configuration']}/")
    assert page.status_code == 200
    text = " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page.text)).split())
    assert truth
    for figure, answers in truth.items():
        found = {key: pool["figures"][figure][key] for key in ("status", "min", "max")}
        print(f"{figure}: {found['status']} {found['min']}-{found['max']}")
        assert found in answers, f"{figure} should be one of {answers}"
        if found["status"] == "exact":
            words = f"{figure.replace('_', ' ').capitalize()} {found['min']} frame"
            assert words in text, f"The public page does not say {words!r}."


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        running = Site(Path(scratch), {})
        try:
            check(running.start(), Path(sys.argv[1]), sys.argv[2])
        finally:
            running.stop()
