"""Every release's data folder and backup must still open, and say what they said."""

import json
import shutil

import pytest

from tests.clips import clip
from tests.hangtime.operations.keep_release import ENVIRONMENT, RELEASES
from tests.support.site import PASSWORD, Visitor


def without_additions(now, then):
    """A later release may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in now.keys() & then.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


@pytest.mark.parametrize("kept_as", ["data", "backup"])
@pytest.mark.parametrize("version", sorted(path.name for path in RELEASES.iterdir()))
def test_a_released_site_opens(new_site, version, kept_as):
    site, kept = new_site(**ENVIRONMENT), RELEASES / version
    if kept_as == "data":
        shutil.copytree(kept / "data", site.data)
    else:
        restored = site.command("restore", kept / "backup")
        assert restored.returncode == 0, restored.stderr
    visitor = Visitor(site.start())
    for path, then in json.loads((kept / "published.json").read_text()).items():
        now = json.loads(visitor.ask(path).text.replace(site.url, ""))
        assert without_additions(now, then) == then
    assert "Hashed for the first time: 0." in site.command("verify").stdout

    visitor.submit("/accounts/login/", login="ada", password=PASSWORD)
    visitor.make_token()
    assert [visitor.get(path).status_code for path in ("/measurements/1/v1/", "/runs/1/")] == [200, 200]
    visitor.approve(visitor.api("runs/2/"))
    video, filmed = clip(trials=2)
    assert visitor.finished(visitor.upload(video, filmed.setup, game="Later"))["state"] == "measured"
