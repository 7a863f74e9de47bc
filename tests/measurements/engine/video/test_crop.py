"""Coordinates and stills are those of the cropped picture."""

import io
import struct

import av
import numpy as np
import pytest
from PIL import Image

from measurements.engine.video.capture import open_capture
from measurements.engine.video.probe import probe
from measurements.engine.video.stills import read_still
from tests.measurements.engine.video import clips

LEFT, TOP, WIDTH, HEIGHT = 6, 14, 101, 44
APERTURE = (WIDTH, 1, 2 * HEIGHT, 2, -15, 2, 4, 1)  # the same, as fractions about the centre


def add_aperture(path, aperture=APERTURE, header_size=None):
    """To the last track. The index follows the frames, so no offset in it moves."""
    data = bytearray(path.read_bytes())
    box = struct.pack(">I4s8i", 40, b"clap", *aperture)
    for kind in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd", b"avc1"):
        at = data.rindex(kind) - 4
        size = int.from_bytes(data[at : at + 4])
        data[at : at + 4] = (size + len(box)).to_bytes(4)
    data[at + size : at + size] = box
    if header_size:
        at = data.rindex(b"tkhd") + 80
        data[at : at + 8] = struct.pack(">HxxHxx", *header_size)
    path.write_bytes(data)
    return path


def add_pixel_crop(path):
    """The room is taken from the padding that FFmpeg leaves before the tracks."""
    data = bytearray(path.read_bytes())
    margins = {0xCC: LEFT, 0xBB: TOP, 0xDD: clips.WIDTH - WIDTH - LEFT, 0xAA: clips.HEIGHT - HEIGHT - TOP}
    crop = b"".join(bytes([0x54, name, 0x81, pixels]) for name, pixels in margins.items())

    def grow(at, by):
        count = 9 - data[at].bit_length()
        data[at : at + count] = (int.from_bytes(data[at : at + count]) + by).to_bytes(count)
        return at + count

    padding = data.index(b"\xec\x01\0\0\0")
    tracks = data.index(b"\x16\x54\xae\x6b", padding)
    entry = grow(tracks + 4, len(crop))
    grow(entry + 1, len(crop))
    video = grow(data.index(bytes([0xB0, 0x81, clips.WIDTH]), entry) - 1, len(crop))
    data[video:video] = crop
    start = grow(padding + 1, -len(crop))
    del data[start : start + len(crop)]
    path.write_bytes(data)
    return path


def assert_cropped(path, rotation=0, mirrored=False):
    def show(stored):
        turned = np.rot90(stored[TOP : TOP + HEIGHT, LEFT : LEFT + WIDTH], rotation // 90)
        return np.fliplr(turned) if mirrored else turned

    still = np.asarray(Image.open(io.BytesIO(read_still(path, 11))).convert("L"), int)
    assert np.abs(still - show(clips.draw(11))).mean() < 3
    rows, columns = map(show, np.indices((clips.HEIGHT, clips.WIDTH)))
    found = probe(path)
    with open_capture(path, game_fps=60) as capture:
        assert (capture.height, capture.width) == (found.height, found.width) == rows.shape
        y, x = np.indices(rows.shape)
        assert np.array_equal(
            np.tensordot(capture.to_stored, [x, y, np.ones_like(x)], 1)[:2], [columns, rows]
        )
        assert clips.numbers(capture.frames()) == clips.in_order(12)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_clean_aperture_is_cut_before_turning(tmp_path, rotation, mirrored):
    path = clips.write(
        tmp_path / "a.mov", 12, prepare=lambda track: track.set_display_rotation(rotation, hflip=mirrored)
    )
    assert_cropped(add_aperture(path), rotation, mirrored)


def test_a_header_that_gives_the_cropped_size_is_no_stretch(tmp_path):
    assert_cropped(add_aperture(clips.write(tmp_path / "a.mp4", 12), header_size=(WIDTH, HEIGHT)))


@pytest.mark.parametrize("rotation", [0, 90])
def test_matroskas_pixel_crop(tmp_path, rotation):
    path = clips.write(
        tmp_path / "a.mkv",
        12,
        muxer={"write_crc32": "0", "live": "1"} if rotation else {"write_crc32": "0"},
        prepare=lambda track: track.set_display_rotation(rotation),
    )
    assert_cropped(add_pixel_crop(path), rotation)


def test_a_small_still_is_of_the_crop(tmp_path):
    path = add_aperture(clips.write(tmp_path / "a.mov", 12))
    assert Image.open(io.BytesIO(read_still(path, 0, max_width=50))).size == (50, 22)


def test_another_tracks_crop_is_not_applied(tmp_path):
    with av.open(str(tmp_path / "a.mov"), "w") as container:
        tracks = [clips.add_track(container), clips.add_track(container)]
        for track, count in zip(tracks, (24, 4), strict=True):
            container.mux(clips.encode(track, count))
    found = probe(add_aperture(tmp_path / "a.mov"))
    assert (found.frames, found.width, found.height) == (24, clips.WIDTH, clips.HEIGHT)


@pytest.mark.parametrize(
    "aperture", [(500, 1, 44, 1, 0, 1, 0, 1), (0, 1, 0, 1, 0, 1, 0, 1), (100, 0, 44, 1, 0, 1, 0, 1)]
)
def test_an_aperture_that_cannot_be_cut_is_ignored(tmp_path, aperture):
    found = probe(add_aperture(clips.write(tmp_path / "a.mov", 12), aperture))
    assert (found.usable, found.width, found.height) == (True, clips.WIDTH, clips.HEIGHT)
