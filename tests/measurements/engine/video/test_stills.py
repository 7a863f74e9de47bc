import io
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from measurements.engine.refusal import Refusal
from measurements.engine.video import stills
from measurements.engine.video.capture import open_capture
from measurements.engine.video.probe import probe
from measurements.engine.video.stills import read_still, read_stills
from tests.measurements.engine.video import clips


def grey(jpeg):
    return np.asarray(Image.open(io.BytesIO(jpeg)).convert("L")).astype(int)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_turned_and_mirrored_as_a_player_shows_it(tmp_path, rotation, mirrored):
    path = clips.write(
        tmp_path / "clip.mp4", 12, prepare=lambda track: track.set_display_rotation(rotation, hflip=mirrored)
    )

    def show(stored):
        turned = np.rot90(stored, rotation // 90)
        return np.fliplr(turned) if mirrored else turned

    assert np.abs(grey(read_still(path, 11)) - show(clips.draw(11))).mean() < 3
    found = probe(path)
    assert (found.rotation, found.mirrored) == (rotation, mirrored)
    rows, columns = map(show, np.indices((clips.HEIGHT, clips.WIDTH)))
    with open_capture(path, game_fps=60) as capture:
        assert (capture.height, capture.width) == (found.height, found.width) == rows.shape
        y, x = np.indices(rows.shape)
        stored = np.tensordot(capture.to_stored, [x, y, np.ones_like(x)], 1)
    assert np.array_equal(stored[:2], [columns, rows])


@pytest.mark.parametrize(
    ("aspect", "rotation", "shown"),
    [(Fraction(2), 0, (256, 64)), (Fraction(1, 2), 0, (128, 128)), (Fraction(2), 180, (256, 64))],
)
def test_pixels_that_are_not_square(tmp_path, aspect, rotation, shown):
    def prepare(track):
        track.codec_context.sample_aspect_ratio = aspect
        track.set_display_rotation(rotation)

    path = clips.write(tmp_path / "clip.mp4", 6, prepare=prepare)
    assert grey(read_still(path, 5)).shape == shown[::-1]
    with open_capture(path, game_fps=60) as capture:
        assert (capture.width, capture.height) == shown
        corners = capture.to_stored @ [[-0.5, shown[0] - 0.5], [-0.5, shown[1] - 0.5], [1, 1]]
    assert np.sort(corners[:2]).tolist() == [[-0.5, 127.5], [-0.5, 63.5]]


@pytest.mark.parametrize("seek_beyond", [5, 240])
def test_exact_by_index_at_a_variable_rate_too_slow_to_measure(tmp_path, monkeypatch, seek_beyond):
    monkeypatch.setattr(stills, "SEEK_BEYOND", seek_beyond)
    path = clips.write(
        tmp_path / "clip.mp4", times=np.cumsum(np.random.default_rng(2).uniform(0.01, 0.09, 80))
    )
    wanted = [0, 1, 23, 24, 25, 61, 79]
    assert [clips.number_in(grey(read_still(path, index))) for index in wanted] == wanted
    together = read_stills(path, reversed(wanted))
    assert [(index, clips.number_in(grey(jpeg))) for index, jpeg in together] == [(n, n) for n in wanted]


def test_max_width_is_of_the_picture_as_shown_and_never_enlarges(tmp_path):
    path = clips.write(tmp_path / "clip.mp4", 4, prepare=lambda track: track.set_display_rotation(90))
    assert grey(read_still(path, 0, max_width=32)).shape == (64, 32)
    assert grey(read_still(path, 0, max_width=500)).shape == (128, 64)


def test_nothing_of_the_videos_metadata_is_kept(tmp_path):
    jpeg = read_still(clips.write(tmp_path / "clip.mov", 4, tags={"location": "+48.8577+002.2950/"}), 0)
    image = Image.open(io.BytesIO(jpeg))
    assert [marker for marker, _ in image.applist] == ["APP0"]
    assert b"48.8577" not in jpeg


@pytest.mark.parametrize("index", [-1, 96])
def test_no_such_frame(clean, index):
    with pytest.raises(Refusal, match="frames 0 to 95"):
        read_still(clean, index)


def flat_clip(path, yuv, pix_fmt, **colour):
    with av.open(str(path), "w") as container:
        track = clips.add_track(container, "libx265", pix_fmt=pix_fmt)
        for name, value in colour.items():
            setattr(track.codec_context, name, value)
        picture = av.VideoFrame(clips.WIDTH, clips.HEIGHT, pix_fmt)
        for plane, level in zip(picture.planes, yuv, strict=True):
            np.frombuffer(plane, np.uint8 if pix_fmt == "yuv420p" else np.uint16)[:] = level
        for picture.pts in range(3):
            container.mux(track.encode(picture))
        container.mux(track.encode(None))
    return path


def middle_colour(path):
    return Image.open(io.BytesIO(read_still(path, 1))).getpixel((64, 32))


def test_colours_follow_the_videos_own_matrix(tmp_path):
    red_in_bt709 = flat_clip(tmp_path / "clip.mp4", (63, 102, 240), "yuv420p", colorspace=1)
    assert middle_colour(red_in_bt709) == pytest.approx((255, 0, 0), abs=6)


@pytest.mark.parametrize(("transfer", "white"), [(16, 573), (18, 721)], ids=["PQ", "HLG"])
def test_hdr_is_measurable_and_its_stills_show_paper_white_as_white(tmp_path, transfer, white):
    colour = {"colorspace": 9, "color_primaries": 9, "color_trc": transfer}
    path = flat_clip(tmp_path / "clip.mov", (white, 512, 512), "yuv420p10le", **colour)
    with open_capture(path, game_fps=60) as capture:
        assert next(capture.frames()).planes[0].mean() == pytest.approx(white, abs=4)
    assert 215 < min(middle_colour(path)) <= max(middle_colour(path)) < 255
