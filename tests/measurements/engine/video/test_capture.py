import gc
import io
import struct
from fractions import Fraction
from itertools import islice

import av
import numpy as np
import pytest

from measurements.engine.video import decode
from measurements.engine.video.capture import open_capture
from measurements.engine.video.probe import probe
from measurements.engine.video.source import open_source
from measurements.engine.video.survey import survey
from tests.measurements.engine.video import clips
from tests.measurements.engine.video.clips import in_order, numbers

OPEN_GOP = {"x264-params": "keyint=24:scenecut=0:bframes=3:b-adapt=0:open-gop=1"}
KINDS = {
    "h264.mp4": {},
    "h264.mov": {"tick": Fraction(1, 600)},
    "h264.mkv": {},
    "h264.avi": {},
    "h264.mts": {},
    "h264.ts": {},
    "open-gop.mp4": {"encoder": OPEN_GOP},
    "open-gop.avi": {"encoder": OPEN_GOP},
    "open-gop.mts": {"encoder": OPEN_GOP},
    "no-b-frames.avi": {"encoder": {"x264-params": "keyint=24:bframes=0"}},
    "fragmented.mp4": {"muxer": {"movflags": "frag_keyframe+empty_moov"}},
    "live.mkv": {"muxer": {"live": "1"}},
    "hevc.mp4": {"codec": "libx265"},
    "hevc.mkv": {"codec": "libx265"},
    "hevc-10bit.mov": {"codec": "libx265", "pix_fmt": "yuv420p10le", "tick": Fraction(1, 600)},
    "vp8.webm": {"codec": "libvpx"},
    "vp9.webm": {"codec": "libvpx-vp9"},
    "av1.mp4": {"codec": "libsvtav1"},
    "av1-10bit.webm": {"codec": "libsvtav1", "pix_fmt": "yuv420p10le"},
    "mjpeg.avi": {"codec": "mjpeg", "pix_fmt": "yuvj422p"},
    "mjpeg.mov": {"codec": "mjpeg", "pix_fmt": "yuvj420p"},
    "mpeg4.avi": {"codec": "mpeg4", "encoder": {"bf": "2"}},
    "prores.mov": {"codec": "prores_ks", "pix_fmt": "yuv422p10le"},
    "grey.mkv": {"codec": "ffv1", "pix_fmt": "gray"},
    "deep-grey.mkv": {"codec": "ffv1", "pix_fmt": "gray16le"},
    "rgb.avi": {"codec": "rawvideo", "pix_fmt": "bgr24"},
}


def assert_reads_as(path, count, first=0):
    with open_capture(path, game_fps=60) as capture:
        expected = [(index, first + index) for index in range(count)]
        assert (capture.fps, capture.rate_source) == (240, "timestamps")
        assert np.array_equal(capture.times, np.arange(count) / 240)
        assert numbers(capture.frames()) == expected
        for start in (1, 22, 23, 24, 25, 47, count - 1, count):
            assert numbers(capture.frames(start)) == expected[start:]
        assert not capture.cut_short


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_file_gives_the_same_frames_and_times(tmp_path, name):
    assert_reads_as(clips.write(tmp_path / name, 80, **KINDS[name]), 80)


@pytest.mark.parametrize("name", ["late.mp4", "late.mkv", "late.mts"])
def test_a_late_first_timestamp_is_time_zero(tmp_path, name):
    assert_reads_as(clips.write(tmp_path / name, times=10 + np.arange(60) / 240), 60)


def test_a_transport_streams_clock_may_wrap(tmp_path):
    times = 2**33 / 90000 - 0.1 + np.arange(60) / 240
    assert_reads_as(clips.write(tmp_path / "wrap.mts", times=times), 60)


@pytest.mark.parametrize("hidden", [5, 30])
def test_an_edit_list_hides_frames(tmp_path, hidden):
    path = clips.write(tmp_path / "trimmed.mov", times=(np.arange(90) - hidden) / 240)
    assert_reads_as(path, 90 - hidden, first=hidden)


def test_an_edit_list_can_hide_the_end_too(tmp_path):
    path = clips.write(tmp_path / "trimmed.mp4", 90)
    data = bytearray(path.read_bytes())
    struct.pack_into(">I", data, data.rindex(b"elst") + 12, 250)  # milliseconds
    path.write_bytes(data)
    assert_reads_as(path, 60)


def test_a_recording_that_starts_between_key_frames_counts_from_its_first_picture(tmp_path):
    data = clips.write(tmp_path / "whole.ts", 96).read_bytes()
    path = tmp_path / "joined-late.ts"
    path.write_bytes(data[: 3 * 188] + data[clips.packets_of(tmp_path / "whole.ts")[9][0] :])
    assert_reads_as(path, 72, first=24)


def test_an_mp4_that_omits_its_reordering_table(tmp_path):
    path = clips.write(tmp_path / "copied.mp4", 80, muxer={"use_editlist": "0"})
    path.write_bytes(path.read_bytes().replace(b"ctts", b"free"))
    assert_reads_as(path, 80)


def test_a_camera_that_breaks_the_standard_harmlessly(tmp_path):
    overlong_note = b"\0\0\0\1\x06\x05\xff\xff\x10\x80"
    with av.open(str(tmp_path / "clip.mts"), "w") as container:
        track = clips.add_track(container)
        for packet in clips.encode(track, 60):
            odd = av.Packet(overlong_note + bytes(packet))
            for name in ("stream", "time_base", "pts", "dts", "is_keyframe"):
                setattr(odd, name, getattr(packet, name))
            container.mux(odd)
    with open_source(tmp_path / "clip.mts") as source:
        assert not survey(source).strict
    assert_reads_as(tmp_path / "clip.mts", 60)


def test_header_counts_and_rates_are_not_believed(tmp_path):
    avi = clips.write(tmp_path / "count.avi", 60, codec="mjpeg", pix_fmt="yuvj420p")
    data = bytearray(avi.read_bytes())
    struct.pack_into("<I", data, data.index(b"strh") + 40, 9_000_000)
    avi.write_bytes(data)
    assert_reads_as(avi, 60)

    mkv = clips.write(tmp_path / "rate.mkv", times=np.arange(60) / 240, fps=30)
    with av.open(str(mkv)) as container:
        assert container.streams.video[0].average_rate == 30
    assert_reads_as(mkv, 60)


@pytest.mark.parametrize("name", ["tracks.mp4", "tracks.mkv"])
def test_the_main_track_is_chosen_over_previews(tmp_path, name):
    with av.open(str(tmp_path / name), "w") as container:
        large_and_slow = clips.add_track(container, fps=30, size=(256, 128))
        small = clips.add_track(container, size=(64, 32))
        main = clips.add_track(container)
        for track, count in ((large_and_slow, 8), (small, 60), (main, 60)):
            container.mux(clips.encode(track, count))
    assert probe(tmp_path / name).width == clips.WIDTH
    assert_reads_as(tmp_path / name, 60)


@pytest.mark.parametrize("name", ["sound.mp4", "sound.mkv", "sound.avi", "sound.mts"])
def test_sound_between_the_frames_changes_nothing(tmp_path, name):
    with av.open(str(tmp_path / name), "w") as container:
        sound = clips.add_sound(container)
        track = clips.add_track(container)
        container.mux(clips.encode(track, 120) + clips.silence(sound, 0.5))
    assert_reads_as(tmp_path / name, 120)


@pytest.mark.parametrize(
    ("video", "dtype", "peak", "chroma"),
    [
        ({}, np.uint8, 255, (32, 64)),
        ({"pix_fmt": "yuv444p"}, np.uint8, 255, (64, 128)),
        ({"codec": "libx265", "pix_fmt": "yuv420p10le"}, np.uint16, 1023, (32, 64)),
    ],
)
def test_planes_are_views_that_outlive_the_capture(tmp_path, video, dtype, peak, chroma):
    with open_capture(clips.write(tmp_path / "clip.mp4", **video), game_fps=60) as capture:
        frames = list(capture.frames())
    gc.collect()
    assert numbers(frames) == in_order(60)
    y, u, v = frames[7].planes
    assert (y.shape, u.shape, v.shape) == ((64, 128), chroma, chroma)
    assert (y.dtype, frames[7].peak, frames[7].time) == (dtype, peak, 7 / 240)
    assert u.mean() == pytest.approx(peak / 2, abs=2)
    assert not y.flags.owndata and not y.flags.writeable


def test_two_passes_can_share_one_open_file(clean):
    file = io.BytesIO(clean.read_bytes())
    file.seek(100)
    with open_capture(file, game_fps=60) as capture:
        pairs = list(zip(capture.frames(), capture.frames(50), strict=False))
    assert numbers(first for first, _ in pairs) == in_order(46)
    assert numbers(second for _, second in pairs) == in_order(96, 50)
    assert not file.closed


def test_a_pass_left_unfinished_ends_with_the_capture(clean):
    with open_capture(clean, game_fps=60) as capture:
        frames = capture.frames(30)
        assert numbers(islice(frames, 3)) == in_order(33, 30)
    assert list(frames) == []
    assert not capture.cut_short


def test_a_late_start_does_not_decode_from_the_beginning(clean, monkeypatch):
    decoded, sound_pictures = [], decode._sound_pictures

    def counting(*arguments):
        for numbered in sound_pictures(*arguments):
            decoded.append(numbered[0])
            yield numbered

    monkeypatch.setattr(decode, "_sound_pictures", counting)
    with open_capture(clean, game_fps=60) as capture:
        assert numbers(capture.frames(80)) == in_order(96, 80)
    assert sorted(decoded) == list(range(72, 96))
