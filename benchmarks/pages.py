"""Time the public pages and API lists over HTTP, with a large collection and with a tenth of it.

    .venv/bin/python -m benchmarks.pages

Both sites run at once and are asked in turn, so that whatever else loads the machine weighs on both alike.
It ends with the table that docs/api.md gives, and exits 1 if a route misses a target.
"""

import argparse
import contextlib
import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import requests

from benchmarks.collection import ISSUES, PLATFORMS, WORDS

MEDIAN_MS, SLOW_MS, GROWTH = 50, 200, 2
FIRST_DRAWING_MS = 1000
# Each is a row of the table in docs/api.md.
GROUPS = {
    "Front page, a game, what is typical, issues, counts, method": """
        / /games/game-{a}/ /typical/ /issues/ /issues/{issue}/ /collection/ /method/ /check/
    """,
    "Table of games: searched, filtered, sorted, any page": """
        /games/ /games/?page={page} /games/?q={word} /games/?q={typo} /games/?sort=-coyote&page={page}
        /games/?platform={platform} /games/?issue={issue} /games/?shows=fourth_case
        /games/?figure=coyote&status=exact&at_least=5 /games/?finding=discarded
    """,
    "A measurement, with its 100 trials": "/measurements/{a}/",
    "A chart's page and embeds, and a file that was drawn before": """
        /measurements/{a}/v1/charts/arc/ /compare/charts/arc/?of={six} /embed/?of={a}&chart=arc
        /embed/fragment/?of={six}&chart=buffer /oembed/?url={origin}/measurements/{a}/v1/charts/coyote/
        /measurements/1/v1/arc.svg /measurements/1/v1/arc.pdf /measurements/1/v1/arc.png
    """,
    "Comparisons, embeds, a version's CSV and package": """
        /compare/?q={typo}
        /compare/?of={a},{b} /compare/?of={six} /embed/?of={a} /embed/fragment/?of={six}
        /measurements/{a}/v1/trials.csv /measurements/{a}/v1/package.zip
    """,
    "The playable jump: its page, its embed and what it asks for": """
        /measurements/{a}/play/?with={b} /embed/?of={a}&layout=play /measurements/play/jump.json?of={a}
        /measurements/play/games.json /measurements/play/games.json?q={typo}
    """,
    "Feed and sitemaps": "/feed.atom /sitemap.xml /sitemap-measurements.xml",
    "The API's lists of measurements": """
        /api/v1/games/ /api/v1/games/?q={word} /api/v1/configurations/
        /api/v1/configurations/?platform={platform} /api/v1/publications/ /api/v1/publications/?issue={issue}
        /api/v1/figures/ /api/v1/figures/?name=coyote&status=range /api/v1/figures/?discarded=true
        /api/v1/figures/?format=csv&platform={platform} /api/v1/figures/?issue={issue}&name=coyote
        /api/v1/trials/ /api/v1/trials/?publication={a} /api/v1/trials/?kind=walk_off
        /api/v1/trials/?platform={platform} /api/v1/trials/?issue={issue}&kind=jump
        /api/v1/findings/ /api/v1/issues/ /api/v1/changes/?after={a}
    """,
    "The two lists of measured jumps as loops": "/api/v1/jump-loops/ /animation-loops/jumps/",
    "`/animation-loops/`": "/animation-loops/",
    "The four built-in loop pages, the maker and an embed": """
        /animation-loops/bouncing-ball/ /animation-loops/heavy-and-light/ /animation-loops/phenakistiscope/
        /animation-loops/zoetrope/ /animation-loops/make/ /animation-loops/bouncing-ball/embed/
    """,
    "A measured jump as a loop": "/animation-loops/jumps/{a}/v1/1/",
}

# Each of these is made anew for the request.
FIRST_DRAWINGS = """
    /measurements/{a}/v1/arc.svg /measurements/{a}/v1/buffer.pdf /measurements/{a}/v1/arc.png?ink=one
    /compare/arc.pdf?of={six} /compare/buffer.png?of={six} /measurements/{a}/v1/tables.xlsx
"""
DRAWINGS_EACH = 10
WHOLE_FILES = "/collection/package.zip /collection/games.csv /collection/figures.csv /collection/trials.csv"


class Timing(NamedTuple):
    median_ms: float
    slow_ms: float  # the 95th percentile
    growth: float  # the median, over the small site's

    @property
    def meets_targets(self) -> bool:
        return self.median_ms < MEDIAN_MS and self.slow_ms < SLOW_MS and self.growth < GROWTH


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=5000, help="each has 100 trials; default 5000")
    parser.add_argument("--requests", type=int, default=40, help="for each route and size; default 40")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the databases for another run")
    parser.add_argument("--only", default="", help="only the routes that contain this, and no download")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sizes = (options.games // 10, options.games)
        sites = {games: stack.enter_context(serving(folder / str(games), games)) for games in sizes}
        print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores. Times in ms.\n")
        drawn = [
            first_drawing(route, sites[options.games], options.games)
            for route in FIRST_DRAWINGS.split()
            if options.only in route
        ]
        print(f"\n{'':58} median   95th  tenth | processor  tenth")
        timings = {
            group: [
                report(route, sites, options.requests) for route in routes.split() if options.only in route
            ]
            for group, routes in GROUPS.items()
        }
        met = [timing.meets_targets for group in timings.values() for timing in group]
        print_table(timings)
        met += drawn
        for route in () if options.only else WHOLE_FILES.split():
            download(sites[options.games], route)
        print(f"Load average {os.getloadavg()[0]:.1f}. {sum(met)} of {len(met)} routes meet the targets.")
    return int(not all(met))


@contextlib.contextmanager
def serving(folder: Path, games: int) -> Iterator[str]:
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith(("HANGTIME_", "DATABASE_", "REDIS_"))
    }
    # The limit is raised and not lifted, so that counting requests is part of the time.
    environment = inherited | {"HANGTIME_DATA": str(folder), "HANGTIME_API_ANONYMOUS_RATE": "1000000"}
    if not folder.exists():
        subprocess.run(
            [sys.executable, "-m", "benchmarks.collection", str(games)], env=environment, check=True
        )
    for made in ("charts", "exports"):
        shutil.rmtree(folder / made, ignore_errors=True)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = ["gunicorn", "benchmarks.timed", f"--bind=fd://{listener.fileno()}", "--threads=2"]
        command += ["--keep-alive=60", "--no-control-socket", "--log-level=warning"]
        server = subprocess.Popen(
            [sys.executable, "-m", *command], env=environment, pass_fds=[listener.fileno()]
        )
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.terminate()
            server.wait()


def report(route: str, sites: dict[int, str], count: int) -> Timing:
    times: dict[int, list[float]] = {games: [] for games in sites}
    processor: dict[int, list[float]] = {games: [] for games in sites}
    chance = random.Random(route)
    with direct() as session:
        for _ in range(count + 1):
            for games, origin in sites.items():
                address = filled(route, origin, games, chance)
                start = time.perf_counter()
                response = session.get(address)
                times[games].append((time.perf_counter() - start) * 1000)
                response.raise_for_status()
                processor[games].append(float(response.headers["Processor-Ms"]))
    small, large = (each[1:] for each in times.values())  # the first request loads the templates
    median, tenth = statistics.median(large), statistics.median(small)
    slow = statistics.quantiles(large, n=20, method="inclusive")[-1]
    timing = Timing(median, slow, median / tenth)
    small_work, work = map(statistics.median, processor.values())
    figures = f"{median:6.1f} {slow:6.1f} {tenth:6.1f} | {work:9.1f} {small_work:6.1f}"
    print(f"{route:58} {figures}  {'' if timing.meets_targets else 'MISSED'}", flush=True)
    return timing


def first_drawing(route: str, origin: str, games: int) -> bool:
    """The slowest counts, though a process's first also loads Matplotlib and the fonts."""
    chance, times = random.Random(route), []
    with direct() as session:
        session.get(origin)  # starts the site
        for _ in range(DRAWINGS_EACH):
            start = time.perf_counter()
            session.get(filled(route, origin, games, chance)).raise_for_status()
            times.append((time.perf_counter() - start) * 1000)
    is_met = max(times) < FIRST_DRAWING_MS
    figures = f"first drawing: median {statistics.median(times):.0f}, slowest {max(times):.0f}"
    print(f"{route:58} {figures}  {'' if is_met else 'MISSED'}", flush=True)
    return is_met


def print_table(timings: dict[str, list[Timing]]) -> None:
    """The worst of each group's routes, in bold where it misses its target."""
    print("\n| Routes | Median, ms | 95th percentile, ms | Median ÷ the small site's |\n|---|---|---|---|")
    for group, found in timings.items():
        if found:
            worst = zip(
                map(max, zip(*found, strict=True)), (MEDIAN_MS, SLOW_MS, GROWTH), (0, 0, 1), strict=True
            )
            cells = (
                ("{}" if x < target else "**{}**").format(f"{x:.{places}f}") for x, target, places in worst
            )
            print(f"| {group} | {' | '.join(cells)} |")


def filled(route: str, origin: str, games: int, chance: random.Random) -> str:
    six = chance.sample(range(1, games + 1), 6)
    word = chance.choice(WORDS)
    return origin + route.format(
        origin=origin,
        typo=f"{word[:-2]}{word[-1]}{word[-2]}+{chance.choice(WORDS)}",
        a=six[0],
        b=six[1],
        six=",".join(map(str, six)),
        page=chance.randint(1, max(games // 25, 1)),
        word=word,
        platform=chance.choice(PLATFORMS),
        issue=chance.randint(1, ISSUES),
    )


def download(origin: str, route: str) -> None:
    start = time.perf_counter()
    with direct() as session, session.get(origin + route, stream=True) as response:
        response.raise_for_status()
        chunks = response.iter_content(2**16)
        size = len(next(chunks))
        first = time.perf_counter() - start
        size += sum(map(len, chunks))
    whole = time.perf_counter() - start
    print(f"{route}: first bytes after {first:.2f} s, {size / 1e6:.0f} MB in {whole:.0f} s.")


def direct() -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # no proxy
    return session


if __name__ == "__main__":
    sys.exit(main())
