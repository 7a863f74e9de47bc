"""Tiny videos in which every picture carries its own number."""

from fractions import Fraction

import av
import numpy as np

WIDTH, HEIGHT = 128, 64
BITS = 8
KEY_EVERY = 24
ENCODER_OPTIONS = {
    "libx264": {"x264-params": f"keyint={KEY_EVERY}:scenecut=0:bframes=3:b-adapt=0", "preset": "veryfast"},
    "libx265": {
        "x265-params": f"keyint={KEY_EVERY}:min-keyint={KEY_EVERY}:scenecut=0:log-level=none:pools=none",
        "preset": "ultrafast",
    },
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8"},
    "libsvtav1": {"preset": "12", "svtav1-params": "lp=1"},
}


def draw(number, noise=0):
    """Grey levels: the number's bits as bars in the top half, and a bright corner at the bottom left."""
    picture = np.full((HEIGHT, WIDTH), 110, np.uint8)
    bits = (number >> np.arange(BITS)) & 1
    picture[: HEIGHT // 2] = np.repeat(40 + 170 * bits, WIDTH // BITS)
    picture[-16:, :16] = 230
    if noise:  # gives the packets some bulk to damage
        picture[-32:, 32:] += np.random.default_rng(number).integers(0, noise, (32, WIDTH - 32), np.uint8)
    return picture


def number_in(luma, peak=255):
    height, width = luma.shape
    bars = luma[height // 4, width // (2 * BITS) :: width // BITS] > peak / 2
    return int(bars @ (1 << np.arange(BITS)))


def numbers(frames):
    return [(frame.index, number_in(frame.planes[0], frame.peak)) for frame in frames]


def in_order(stop, start=0):
    return [(index, index % 2**BITS) for index in range(start, stop)]


def add_track(container, codec="libx264", fps=240, pix_fmt="yuv420p", size=(WIDTH, HEIGHT), encoder=None):
    options = {**ENCODER_OPTIONS.get(codec, {}), **(encoder or {})}
    track = container.add_stream(codec, rate=Fraction(fps).limit_denominator(1001), options=options)
    track.codec_context.width, track.codec_context.height = size
    track.codec_context.pix_fmt = pix_fmt
    track.codec_context.gop_size = KEY_EVERY
    track.codec_context.thread_count = 1
    return track


def encode(track, count, noise=0):
    """Packets whose `pts` count frames."""
    packets = []
    for number in range(count):
        picture = av.VideoFrame.from_ndarray(np.dstack([draw(number, noise)] * 3), "rgb24")
        picture.pts = number
        packets += track.encode(picture)
    return packets + track.encode(None)


def write(path, count=60, *, times=None, tick=None, tags=None, muxer=None, prepare=None, noise=0, **video):
    """`times` gives each frame's stamp in seconds, rounded to `tick`. `prepare` may adjust the track."""
    with av.open(str(path), "w", options=muxer or {}) as container:
        container.metadata.update(tags or {})
        track = add_track(container, **video)
        if tick:
            track.time_base = tick
        if prepare:
            prepare(track)
        packets = encode(track, count if times is None else len(times), noise)
        for packet in packets:
            if times is not None:
                _restamp(packet, times, tick or Fraction(1, 90000))
            container.mux(packet)
    return path


def _restamp(packet, times, tick):
    def stamp(number):
        return round((times[number] if number >= 0 else times[0] + number * (times[1] - times[0])) / tick)

    packet.pts, packet.dts = stamp(packet.pts), stamp(packet.dts)
    packet.duration = max(round((times[-1] - times[-2]) / tick), 1)
    packet.time_base = tick


def tagged(path, rate, **options):
    tags = {"com.android.capture.fps": rate}
    muxer = {"movflags": "use_metadata_tags"} if path.suffix == ".mp4" else {}
    return write(path, tags=tags, muxer=muxer, **options)


def packets_of(path):
    """The position and bytes of each video packet, in decoding order."""
    with av.open(str(path)) as container:
        return [(packet.pos, bytes(packet)) for packet in container.demux(video=0) if packet.size]


def add_sound(container):
    return container.add_stream(
        "pcm_s16le" if container.format.name == "avi" else "aac", rate=48000, layout="mono"
    )


def silence(track, seconds):
    sound = av.AudioFrame.from_ndarray(np.zeros((1, int(48000 * seconds)), np.float32), "fltp", "mono")
    sound.sample_rate, sound.pts = 48000, 0
    return track.encode(sound) + track.encode(None)
