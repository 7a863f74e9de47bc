import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from measurements.engine.refusal import Refusal
from measurements.engine.video import limits, packets
from measurements.engine.video.capture import open_capture
from measurements.engine.video.probe import probe
from measurements.engine.video.stills import read_still
from tests.measurements.engine.video import clips


def refusal_of(source, **options):
    with pytest.raises(Refusal) as refused, open_capture(source, game_fps=60, **options):
        pass
    return refused.value


def assert_unreadable(path, words):
    refusal = refusal_of(path)
    assert refusal.cause == "unreadable"
    assert words in refusal.message
    for read in (probe, lambda path: read_still(path, 0)):
        with pytest.raises(Refusal) as refused:
            read(path)
        assert refused.value.args == refusal.args


def assert_too_large(path, words, **options):
    refusal = refusal_of(path, **options)
    assert refusal.cause == "too_large"
    assert words in refusal.message
    found = probe(path, **options)
    assert (found.usable, found.cause, found.message) == (False, "too_large", refusal.message)
    return found


@pytest.fixture
def nothing_is_decoded(monkeypatch):
    monkeypatch.setattr(packets, "_first_picture", lambda *_: pytest.fail("a packet was decoded"))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"These are my notes.\n" * 50, "not a video"),
        (np.random.default_rng(0).bytes(50_000), "not a video"),
        (bytes(50_000), "not a video"),
        (b"PK\x03\x04" + bytes(100), "archive"),
    ],
    ids=["empty", "text", "noise", "zeros", "zip"],
)
def test_what_is_not_a_video(tmp_path, content, words):
    (tmp_path / "clip.mp4").write_bytes(content)
    assert_unreadable(tmp_path / "clip.mp4", words)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_a_picture_is_not_a_video(tmp_path, kind):
    Image.fromarray(clips.draw(1)).save(tmp_path / "clip.mp4", kind)
    assert_unreadable(tmp_path / "clip.mp4", "a picture, not a video")


def test_one_frame_has_no_rate(tmp_path):
    assert_unreadable(clips.write(tmp_path / "clip.mp4", 1), "single picture")


def test_sound_alone(tmp_path):
    with av.open(str(tmp_path / "clip.mp4"), "w") as container:
        container.mux(clips.silence(clips.add_sound(container), 0.2))
    assert_unreadable(tmp_path / "clip.mp4", "sound but no video")


def test_a_codec_that_is_not_allowed(tmp_path):
    assert_unreadable(clips.write(tmp_path / "clip.mov", 3, codec="png", pix_fmt="rgb24"), "codec (png)")


def test_paths_that_are_no_file(tmp_path):
    assert_unreadable(tmp_path / "absent.mp4", "No such file")
    assert_unreadable(tmp_path, "not a file")
    os.mkfifo(tmp_path / "pipe")
    assert_unreadable(tmp_path / "pipe", "not a file")


@pytest.mark.parametrize("name", ["misnamed.m3u8", "concat:a b é%d.avi", "no-extension"])
def test_a_video_is_known_by_its_content(tmp_path, clean, name):
    assert probe(shutil.copy(clean, tmp_path / name)).frames == 96


PLAYLISTS = {
    "list.mp4": "ffconcat version 1.0\nfile neighbour.ts\n",
    "list.m3u8": "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nneighbour.ts\n#EXT-X-ENDLIST\n",
}


@pytest.mark.parametrize("name", PLAYLISTS)
def test_a_playlist_does_not_play_its_neighbour(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    clips.write(tmp_path / "neighbour.ts", 30)
    playlist = tmp_path / name
    playlist.write_text(PLAYLISTS[name])
    with av.open(str(playlist)) as unguarded:
        assert len(list(unguarded.decode(video=0))) == 30
    assert_unreadable(playlist, "playlist")
    with playlist.open("rb") as file:
        assert_unreadable(file, "playlist")


def test_over_twenty_gigabytes(tmp_path, clean, nothing_is_decoded):
    path = Path(shutil.copy(clean, tmp_path))
    os.truncate(path, limits.MAX_BYTES + 1)  # sparse
    try:
        assert assert_too_large(path, "20 GB").width == clips.WIDTH
    finally:
        path.unlink()


@pytest.mark.parametrize(
    ("name", "size"),
    [("a.mp4", (4112, 64)), ("a.mkv", (64, 4112)), ("a.mp4", (5312, 2988)), ("a.mts", (5312, 2988))],
)
def test_larger_than_4k(tmp_path, nothing_is_decoded, name, size):
    path = clips.write(tmp_path / name, 2, size=size, encoder={"preset": "ultrafast", "x264-params": ""})
    found = assert_too_large(path, f"{size[0]} × {size[1]}")
    assert (found.width, found.height) == size


def test_4k_itself_passes_either_way_up(tmp_path):
    path = clips.write(tmp_path / "a.avi", 2, size=(2304, 4096), codec="mjpeg", pix_fmt="yuvj420p")
    with open_capture(path, game_fps=60) as capture:
        assert [frame.planes[0].shape for frame in capture.frames()] == [(4096, 2304)] * 2


def test_more_than_an_hour_between_the_first_frame_and_the_last(tmp_path):
    times = np.append(np.arange(40) / 240, 3601 + np.arange(8) / 240)
    assert_too_large(clips.write(tmp_path / "a.mkv", times=times), "one hour")


def test_the_hour_is_of_capture_and_not_of_playing(tmp_path):
    path = clips.write(tmp_path / "a.mkv", times=np.append(np.arange(40) / 30, [7200, 7200 + 1 / 30]))
    assert probe(path).needs_rate
    assert probe(path, capture_fps=240).usable
    assert_too_large(path, "one hour", capture_fps=50)


def test_a_long_mp4_is_refused_by_its_index(clean, monkeypatch, nothing_is_decoded):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.2)
    assert assert_too_large(clean, "one hour").frames == 96


def test_a_long_file_with_no_index_is_not_read_to_its_end(tmp_path, monkeypatch):
    class Watched(io.BytesIO):
        furthest = 0

        def read(self, count):
            self.furthest = max(self.furthest, self.tell() + count)
            return super().read(count)

    monkeypatch.setattr(limits, "MAX_SECONDS", 0.1)
    monkeypatch.setattr(packets, "PACKETS_BETWEEN_CHECKS", 32)
    file = Watched(clips.write(tmp_path / "a.mkv", 400, codec="rawvideo").read_bytes())
    assert refusal_of(file).cause == "too_large"
    assert file.furthest < len(file.getvalue()) / 2


def test_the_web_process_can_import_these_without_a_decoder():
    modules = ["engine.video.report", "engine.video.limits", "engine.setup.file", "cli.probe"]
    code = "".join(f"import measurements.{name}\n" for name in modules)
    code += "import sys; print(sorted({'av', 'cv2', 'numpy', 'django'} & set(sys.modules)))"
    root = Path(__file__).parents[4]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "[]"
