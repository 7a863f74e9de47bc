"""Pool the corpus's four buffer cases on a real site, publish them, and expect `changing` to be discarded."""

import sys
import tempfile
from pathlib import Path

from tests.support.site import Site, Visitor

CAPTURES = ("buffer-none", "buffer-into-wall", "buffer-away", "buffer-changing")
PATIENCE = 900  # seconds: the four share the workers, and the machine with another check


def check(site, folder):
    editor = site.first_editor()
    uploads = [
        editor.upload(folder / f"{name}.mp4", (folder / f"{name}.setup.json").read_bytes())
        for name in CAPTURES
    ]
    runs = [editor.finished(run, patience=PATIENCE) for run in uploads]
    assert [run["state"] for run in runs] == ["measured"] * 4, [run["message"] for run in runs]

    changing = editor.api(f"runs/{runs[-1]['id']}/")
    unconfirmed = changing["result"]["pool"]["figures"]["buffer"]["parts"]
    assert not any(part["discarded"] for part in unconfirmed), "Unconfirmed trials were counted."
    flipped = [trial["number"] for trial in changing["result"]["trials"] if trial["kind"] == "buffer"]
    editor.api(f"runs/{changing['id']}/flips/", "PUT", json={"trials": flipped})
    editor.approve(*runs)

    [configuration] = Visitor(site).api("configurations/")["results"]
    [pool] = configuration["publication"]["variants"]
    parts = pool["figures"]["buffer"]["parts"]
    for part in parts:
        said = "discarded" if part["discarded"] else f"{part['status']} {part['min']}-{part['max']}"
        print(f"{part['part']}: {said}")
    discarded = {part["part"]: part["discarded"] for part in parts}
    assert discarded == {"none": False, "into_wall": False, "away": False, "changing": True}
    assert "discarded" in [finding["cause"] for finding in pool["findings"]]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        running = Site(Path(scratch), {})
        try:
            check(running.start(), Path(sys.argv[1]))
        except AssertionError:
            print(running.output)
            raise
        finally:
            running.stop()
