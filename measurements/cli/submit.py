"""Upload captures to a Hangtime site, and wait for their figures. Run it again to resume."""

import argparse
import json
import os
import re
import time
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from measurements.cli.sending import send
from measurements.cli.site import Site, SiteUnusable, SubmitError
from measurements.cli.submitted import summary

RUN_FIELDS = {
    "configuration": "the id of a configuration; or give --game and --platform",
    "game": "the game's title",
    "platform": "such as Switch",
    "game_fps": "the game's frame rate (default: the setup's, or found)",
    "version": "the game's",
    "display": "the screen that was filmed",
    "controller": "say if it is wireless",
    "settings": "such as V-sync",
    "protocol": "jump, coyote, buffer or mixed (default: the setup's, or mixed)",
    "case": "a buffer or mixed run's: none, into_wall, away, changing, or your own",
    "variant": "such as tap",
    "capture_fps": "for slow motion that does not record its rate",
    "rig_check": "the number of a check of yours that the same rig passed",
}
IN_PROGRESS = ("probing", "measuring")
UNSUCCESSFUL = ("refused", "failed", "cancelled", "rejected")
LARGEST_SETUP = 100_000


def main(argv: list[str]) -> int:
    options = _parse(argv)
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    site = Site(options.server, options.token, patience=options.patience, log=console.print)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn())
    results: dict[Path, Any] = {}
    try:
        with Progress(
            *columns, TimeRemainingColumn(), console=console, transient=True, disable=not console.is_terminal
        ) as bars:
            # Everything is sent first, so that the workers measure while the rest is on its way.
            # A later clip adds to an earlier one's figures and may lend it marks, so each is awaited twice.
            for step in (_upload,) if options.no_wait else (_upload, _wait, _wait):
                for video in dict.fromkeys(options.videos):
                    try:
                        if "error" not in results.get(video, {}):
                            results[video] = step(site, video, results.get(video), options, bars)
                    except SiteUnusable:
                        raise
                    except SubmitError as error:
                        results[video] = {"error": str(error)}
                    except OSError as error:
                        results[video] = {"error": f"{error.filename}: {error.strerror}."}
    except SiteUnusable as error:
        console.print(str(error))
        return 1
    except KeyboardInterrupt:
        console.print("Stopped. The same command resumes.")
        return 130
    if options.json:
        print(json.dumps([{"video": str(video), **run} for video, run in results.items()]))
    else:
        print(summary(results))
    return 2 if any("error" in run or run["state"] in UNSUCCESSFUL for run in results.values()) else 0


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="hangtime submit", description=__doc__)
    add = parser.add_argument
    add("videos", metavar="VIDEO", nargs="+", type=Path)
    add("--server", metavar="URL", required=True, help="the site's address")
    add("--token", default=os.environ.get("HANGTIME_TOKEN", ""), help="default: $HANGTIME_TOKEN")
    add("--agree-to-licence", action="store_true", help="the figures may be published under CC BY 4.0")
    add("--private", action="store_true", help="no editor sees them until you send them; needs no licence")
    add("--public-stills", action="store_true", help="readers may see stills, as evidence")
    add("--setup", type=Path, help="the marks (default: NAME.setup.json beside each video, if it is there)")
    add(
        "--find-marks",
        action=argparse.BooleanOptionalAction,
        help="have the site find whichever marks are left out (default: if there is no setup, "
        "unless both --protocol and the game's rate are given)",
    )
    for name, meaning in RUN_FIELDS.items():
        add(f"--{name.replace('_', '-')}", help=meaning)
    add("--no-wait", action="store_true", help="stop once everything is uploaded")
    add("--patience", type=float, default=600, metavar="SECONDS", help="with a dropped connection (600)")
    add("--json", action="store_true", help="print the runs as the API gives them")
    options = parser.parse_args(argv)
    options.token = options.token.strip()
    if not re.match(r"https?://[^/\s]", options.server):
        parser.error("--server must begin with https:// or http://")
    if not re.fullmatch(r"[!-~]+", options.token):
        parser.error(f"set HANGTIME_TOKEN to a token from {options.server.rstrip('/')}/accounts/profile/")
    if not (options.agree_to_licence or options.private):
        parser.error(
            "add --agree-to-licence, if the figures may be published under CC BY 4.0 with your name, "
            "or --private to keep them to yourself"
        )
    for path in filter(None, [*options.videos, options.setup]):
        if not path.is_file():
            parser.error(f"{path} is not a file")
    return options


def _upload(site: Site, video: Path, _: None, options: argparse.Namespace, bars: Progress) -> Any:
    fields = {name: os.fsencode(value) for name in RUN_FIELDS if (value := getattr(options, name))}
    choices = {
        "agree_to_licence": options.agree_to_licence,
        "is_private": options.private,
        "stills_are_public": options.public_stills,
        "find_marks": options.find_marks,
    }
    fields |= {name: str(chosen).encode() for name, chosen in choices.items() if chosen is not None}
    setup = options.setup or video.with_suffix(".setup.json")
    setup_field = _read_setup(setup, partial=bool(options.find_marks)) if setup.is_file() else None
    bar = bars.add_task(f"Sending {video.name}", total=video.stat().st_size)
    upload = send(site, video, fields | (setup_field or {}), lambda sent: bars.update(bar, completed=sent))
    path = f"runs/{upload['run']}/"
    run = site.json("GET", path)
    if upload["recognised"]:
        bars.console.print(f"{video} was uploaded before: it is run {run['id']}.")
        if run["state"] in ("needs_rate", "refused") and options.capture_fps:
            run = site.json("PUT", f"{path}rate/", json={"capture_fps": options.capture_fps})
        is_unmarked = run["state"] in ("needs_marks", "refused", "probing")
        # A whole setup outweighs the marks that the site found.
        is_overruled = (
            run["find_marks"] and not options.find_marks and run["state"] in ("measuring", "measured")
        )
        if (setup_field or options.find_marks) and (is_unmarked or is_overruled):
            marks = json.loads(setup_field["setup"]) if setup_field else {}
            run = site.json("PUT", f"{path}setup/{'?find_marks=true' * bool(options.find_marks)}", json=marks)
        elif run["state"] in ("failed", "cancelled"):
            run = site.json("POST", f"{path}retry/")
    return run


def _read_setup(path: Path, *, partial: bool) -> dict[str, bytes]:
    """Checked here, so that a mistake in it costs no upload."""
    from measurements.engine import serial
    from measurements.engine.refusal import Refusal
    from measurements.engine.setup.file import read_marks, read_setup

    try:
        with path.open("rb") as file:
            marks = (read_marks if partial else read_setup)(file.read(LARGEST_SETUP))
        return {"setup": json.dumps(serial.dump(marks)).encode()}
    except Refusal as refusal:
        raise SubmitError(f"{path}: {refusal.message}") from refusal


def _wait(site: Site, video: Path, run: Any, options: argparse.Namespace, bars: Progress) -> Any:
    bar = bars.add_task(f"Measuring {video.name}", total=1)
    run = site.json("GET", f"runs/{run['id']}/")
    while run["state"] in IN_PROGRESS:
        time.sleep(1)
        run = site.json("GET", f"runs/{run['id']}/")
        bars.update(bar, completed=run["job"]["progress"] if run["job"] else 1)
    bars.remove_task(bar)
    return run
