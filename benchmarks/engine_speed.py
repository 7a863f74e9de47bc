"""Time `hangtime measure` beside bare decoding, on a 1080p film and on the same film ten times over.

.venv/bin/python -m benchmarks.engine_speed [--rounds 3]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av

from measurements.engine import serial
from measurements.simulator.film import Camera, Rules, film

REPEATS = 10
# About the bit rate of a phone's slow motion, which is what decoding costs.
CAMERA = Camera(size=(1920, 1080), noise=2.5, crf=17, drift_ppm=0)
CAPTURE_FRAMES_A_GAME_FRAME = 4


def decode(video: Path) -> float:
    began = time.monotonic()
    with av.open(video) as container:
        container.streams.video[0].codec_context.thread_type = "AUTO"
        for _ in container.decode(video=0):
            pass
    return time.monotonic() - began


def measure(video: Path, setup: Path | None) -> tuple[float, float, float, str]:
    """Seconds, processor seconds, peak megabytes and the air time. With no setup, the marks are found too."""
    began = time.monotonic()
    command = [sys.executable, "-m", "hangtime", "measure", str(video), "--json"]
    command += ["--setup", str(setup)] if setup else []
    child = subprocess.Popen(command, stdout=subprocess.PIPE)
    assert child.stdout is not None
    air_time = json.load(child.stdout)["figures"]["air_time"]
    usage = os.wait4(child.pid, 0)[2]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    said = "{status} {min}-{max} from {trials} jumps".format(**air_time)
    return time.monotonic() - began, usage.ru_utime + usage.ru_stime, megabytes, said


def repeat(video: Path, longer: Path, frames: int) -> None:
    """Each copy starts on the game's beat, so that the clock runs on through the joins."""
    length = -(-frames // CAPTURE_FRAMES_A_GAME_FRAME) * CAPTURE_FRAMES_A_GAME_FRAME
    with av.open(longer, "w") as output:
        for copy in range(REPEATS):
            with av.open(video) as source:
                track = source.streams.video[0]
                stream = output.streams.video[0] if copy else output.add_stream_from_template(track)
                assert track.time_base is not None
                shift = round(copy * length / CAMERA.fps / track.time_base)
                for packet in source.demux(track):
                    if packet.pts is not None and packet.dts is not None:
                        packet.pts, packet.dts, packet.stream = packet.pts + shift, packet.dts + shift, stream
                        output.mux(packet)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        video, longer, setup = (Path(folder, name) for name in ("short.mp4", "long.mp4", "setup.json"))
        filmed = film(video, rules=Rules(follow="xy"), camera=CAMERA)
        setup.write_text(json.dumps(serial.dump(filmed.setup)))
        repeat(video, longer, len(filmed.times))
        for name, path, marks, count in (
            ("once", video, setup, rounds),
            ("once, with no marks", video, None, rounds),
            (f"{REPEATS} times", longer, setup, 1),
        ):
            runs = [(decode(path), *measure(path, marks)) for _ in range(count)]
            floor, ours = min(run[0] for run in runs), min(run[1] for run in runs)
            print(
                f"{name}: decode {floor:.1f} s, measure {ours:.1f} s, {ours / floor:.2f} x decode, "
                f"{runs[-1][3]:.0f} MB, air time {runs[-1][4]}"
            )


if __name__ == "__main__":
    main()
