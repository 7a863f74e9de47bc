"""`hangtime submit`, against a real site."""

import json
import shutil

import msgspec
import pytest
import requests

from measurements.cli import sending, submit
from tests.clips import clip


def test_it_uploads_resumes_waits_and_knows_a_file_again(new_site, tmp_path, monkeypatch, capsys):
    site = new_site().start()
    source, filmed = clip(trials=3)
    video, junk = shutil.copy(source, tmp_path / "leap.mp4"), tmp_path / "junk.mp4"
    video.with_suffix(".setup.json").write_bytes(msgspec.json.encode(filmed.setup))
    junk.write_text("not a video")
    monkeypatch.setenv("HANGTIME_TOKEN", token := site.first_editor().token)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(sending, "CHUNK_BYTES", piece := video.stat().st_size // 4 + 1)
    options = ["--server", site.url, "--agree-to-licence", "--game", "Leap", "--platform", "Console"]

    offsets, faults, really = (
        [],
        {1: KeyboardInterrupt, 3: requests.ConnectionError},
        requests.Session.request,
    )

    def unreliable(session, method, url, **more):
        reply = really(session, method, url, **more)
        if method == "PATCH":
            offsets.append(int(more["headers"]["Upload-Offset"]))
            if len(offsets) in faults:
                raise faults[len(offsets)]
        return reply

    monkeypatch.setattr(requests.Session, "request", unreliable)
    assert submit.main([str(video), *options]) == 130
    assert submit.main([str(video), *options, "--json"]) == 0
    assert offsets == [0, piece, 2 * piece, 3 * piece]
    [run] = json.loads(capsys.readouterr().out)
    assert run["result"]["pool"]["figures"]["air_time"]["min"] == filmed.figures["air_time"]

    both = site.command(
        "submit", video, junk, *options, "--protocol", "jump", "--game-fps", 60, "--token", token
    )
    assert both.returncode == 2
    assert f"uploaded before: it is run {run['id']}" in both.stderr
    assert "air_time" in both.stdout
    assert "junk.mp4: run 2. It cannot be measured" in both.stdout

    assert submit.main([str(clip(trials=2)[0]), *options, "--find-marks", "--json"]) == 0
    [unmarked] = json.loads(capsys.readouterr().out)
    assert (unmarked["protocol"], len(unmarked["result"]["trials"])) == ("mixed", 2)

    assert submit.main([str(video), *options, "--token", "wrong"]) == 1
    assert "unknown or was revoked" in capsys.readouterr().err


def test_it_does_not_agree_to_the_licence_for_anyone(capsys):
    with pytest.raises(SystemExit):
        submit.main([__file__, "--server", "https://hangtime.invalid", "--token", "t"])
    assert "add --agree-to-licence" in capsys.readouterr().err
