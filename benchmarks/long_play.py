"""Time `hangtime measure`, with no marks, on a minute of mixed play and on the same ten times over.

.venv/bin/python -m benchmarks.long_play
"""

import tempfile
from pathlib import Path

from benchmarks.engine_speed import REPEATS, measure, repeat
from measurements.simulator.film import Camera, Play, Rules, film

TRIALS = 20  # for each figure, which takes the loose player about a minute


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        video, longer = Path(folder, "short.mp4"), Path(folder, "long.mp4")
        rules, camera = Rules(momentum=6, floor_below=24), Camera(drift_ppm=0)
        filmed = film(video, "mixed", trials=TRIALS, rules=rules, camera=camera, play=Play(player=1))
        repeat(video, longer, len(filmed.times))
        for path, length in ((video, filmed.times[-1]), (longer, REPEATS * filmed.times[-1])):
            seconds, spent, megabytes, air_time = measure(path, None)
            print(
                f"{length:.0f} s of play: measure {seconds:.1f} s ({spent:.1f} s of processor), "
                f"{megabytes:.0f} MB, air time {air_time}"
            )


if __name__ == "__main__":
    main()
