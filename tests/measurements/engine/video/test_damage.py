import io
from fractions import Fraction

import numpy as np
import pytest

from measurements.engine.refusal import Refusal
from measurements.engine.video.capture import open_capture
from measurements.engine.video.probe import probe
from measurements.engine.video.stills import read_still, read_stills
from tests.measurements.engine.video import clips

FAST_START = {"muxer": {"movflags": "faststart"}}
MJPEG = {"codec": "mjpeg", "pix_fmt": "yuvj420p"}


def pictures_by_slot(data):
    """Each luma plane under its place in time, and the capture, once read through."""
    with open_capture(io.BytesIO(data), game_fps=60) as capture:
        return {round(frame.time * 240): frame.planes[0].tobytes() for frame in capture.frames()}, capture


def overwrite(path, number, start=0.5, fill=0):
    """The file with one packet wiped, from a fraction of the way through it."""
    data = bytearray(path.read_bytes())
    position, packet = clips.packets_of(path)[number]
    end = data.index(packet, position) + len(packet)
    length = int(len(packet) * (1 - start))
    data[end - length : end] = bytes([fill]) * length
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("index-first.mp4", FAST_START),
        ("hevc.mov", {**FAST_START, "codec": "libx265"}),
        ("fragmented.mp4", {"muxer": {"movflags": "frag_keyframe+empty_moov"}}),
        ("clip.mkv", {}),
        ("live.mkv", {"muxer": {"live": "1"}}),
        ("clip.webm", {"codec": "libvpx-vp9"}),
        ("clip.avi", {}),
        ("mjpeg.avi", MJPEG),
        ("clip.mts", {}),
    ],
)
@pytest.mark.parametrize("packet", [50, 57, 63])
def test_a_file_cut_short_says_so_and_keeps_its_whole_frames(tmp_path, name, options, packet):
    path = clips.write(tmp_path / name, 96, noise=90, **options)
    whole, _ = pictures_by_slot(path.read_bytes())
    position, content = clips.packets_of(path)[packet]
    data = path.read_bytes()[: position + len(content) // 2 | 1]
    found = probe(io.BytesIO(data))
    assert found.usable and found.cut_short and "cut short" in found.message
    kept, capture = pictures_by_slot(data)
    assert capture.cut_short
    assert packet - 8 <= len(kept) <= found.frames <= packet
    assert kept.items() <= whole.items()


def test_a_cut_between_two_packets_is_noticed(clean):
    assert probe(io.BytesIO(clean.read_bytes()[: clips.packets_of(clean)[48][0]])).cut_short


def test_a_copy_whose_end_was_never_filled_in(clean):
    data, position = clean.read_bytes(), clips.packets_of(clean)[60][0]
    kept, capture = pictures_by_slot(data[:position].ljust(len(data), b"\0"))
    assert capture.cut_short
    assert set(range(36)) <= set(kept) <= set(range(61))


def test_a_cut_that_loses_the_index_is_refused(tmp_path):
    data = clips.write(tmp_path / "index-last.mp4", 96, noise=90).read_bytes()
    with pytest.raises(Refusal, match="cut short before its index") as refused:
        probe(io.BytesIO(data[: len(data) // 2]))
    assert refused.value.cause == "unreadable"


def test_a_phones_trailer_is_not_a_cut(clean):
    assert not probe(io.BytesIO(clean.read_bytes() + b"\x7f\0\x30\x0aSlowMotion_Data SEFT")).cut_short


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("h264.mp4", {}, 0),
        ("h264.mp4", {}, 0.5),
        ("h264.mkv", {}, 0),
        ("h264.avi", {}, 0),
        ("hevc.mp4", {"codec": "libx265"}, 0),
        ("vp9.webm", {"codec": "libvpx-vp9"}, 0),
        ("av1.mp4", {"codec": "libsvtav1"}, 0),
        ("mjpeg.avi", MJPEG, 0),
    ],
)
@pytest.mark.parametrize("packet", [29, 32])
def test_damage_shifts_nothing_and_is_not_handed_on(tmp_path, name, options, start, packet):
    path = clips.write(tmp_path / name, 120, noise=90, **options)
    whole, _ = pictures_by_slot(path.read_bytes())
    kept, capture = pictures_by_slot(overwrite(path, packet, start))
    assert np.array_equal(capture.times, np.arange(120) / 240)
    assert kept.items() < whole.items()
    assert {*range(8), *range(96, 120)} <= set(kept)
    assert not capture.cut_short


def test_starting_inside_damage_gives_the_next_sound_frame(clean):
    data = overwrite(clean, 25, start=0)
    with open_capture(io.BytesIO(data), game_fps=60) as capture:
        assert clips.numbers(capture.frames(30)) == clips.in_order(96, 48)
    assert [index for index, _ in read_stills(io.BytesIO(data), [3, 30, 50])] == [3, 50]
    with pytest.raises(Refusal, match="Frame 30 is damaged"):
        read_still(io.BytesIO(data), 30)


@pytest.mark.parametrize(
    ("name", "options", "cut_short"),
    [
        ("clip.webm", {"codec": "libvpx-vp9", "muxer": {"cluster_time_limit": "20"}}, False),
        ("clip.mts", {}, False),
        ("clip.avi", MJPEG, True),
    ],
)
def test_damage_to_the_container_itself_mistimes_nothing(tmp_path, name, options, cut_short):
    path = clips.write(tmp_path / name, 96, noise=90, **options)
    whole, _ = pictures_by_slot(path.read_bytes())
    data, position = bytearray(path.read_bytes()), clips.packets_of(path)[33][0]
    data[position - 200 : position + 200] = bytes(400)
    kept, capture = pictures_by_slot(bytes(data))
    assert kept.items() < whole.items()
    assert capture.cut_short == cut_short
    assert 10 in kept and (95 in kept) != cut_short


def test_recordings_joined_end_to_end_cannot_be_timed(tmp_path):
    data = clips.write(tmp_path / "clip.mts", 30).read_bytes()
    with pytest.raises(Refusal, match="clock jumps"):
        probe(io.BytesIO(data + data))


def test_frames_that_share_timestamps_cannot_be_timed(tmp_path):
    times = np.arange(60) // 4 / 60
    path = clips.write(tmp_path / "clip.mkv", times=times, tick=Fraction(1, 1000), **MJPEG)
    with pytest.raises(Refusal, match="share a timestamp"):
        probe(path)


def test_a_picture_that_changes_size(tmp_path):
    first = clips.write(tmp_path / "a.ts", times=1 + np.arange(24) / 240)
    second = clips.write(tmp_path / "b.ts", times=1.1 + np.arange(24) / 240, size=(64, 32))
    with pytest.raises(Refusal, match="changes size at frame 24"):
        pictures_by_slot(first.read_bytes() + second.read_bytes())


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv", "clip.avi", "clip.mts"])
def test_garbled_headers_end_in_frames_or_a_refusal(tmp_path, name):
    data = clips.write(tmp_path / name, 30, **(FAST_START if name == "clip.mp4" else {})).read_bytes()
    random, outcomes = np.random.default_rng(7), set()
    for _ in range(40):
        garbled = np.frombuffer(data, np.uint8).copy()
        garbled[random.integers(0, 1000, 12)] = random.integers(0, 256, 12)
        try:
            with open_capture(io.BytesIO(garbled.tobytes()), game_fps=60) as capture:
                assert (np.diff(capture.times) > 0).all()
                assert (np.diff([frame.index for frame in capture.frames()]) > 0).all()
            outcomes.add("read")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
