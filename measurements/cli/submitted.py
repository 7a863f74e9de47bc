"""What `hangtime submit` prints: what became of each clip, and then each pool's figures once."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any


def summary(results: Mapping[Path, Any]) -> str:
    measured = (run for run in results.values() if run.get("result"))
    # A private run's pool also holds those that were sent.
    pools = {
        (run["configuration"], run["variant"]): run
        for run in sorted(measured, key=lambda run: run.get("is_private", False))
    }
    clips = "\n".join(_clip(video, run) for video, run in results.items())
    return "\n\n".join([clips, *map(_pool, pools.values())])


def _clip(video: Path, run: Any) -> str:
    if "error" in run:
        return f"{video}: not submitted. {run['error']}"
    lines = [f"{video}: run {run['id']}. {run['next_step']}", run["page"], run["message"]]
    return "\n  ".join(filter(None, lines))


def _pool(run: Any) -> str:
    result = run["result"]
    title = f"{run['game']}, {run['variant']}" if run["variant"] else run["game"]
    lines = [f"{title}: {run.get('game_page', run['page'])}"]
    for name, figure in result["pool"]["figures"].items():
        bounds = dict.fromkeys(
            "?" if bound is None else str(bound) for bound in (figure["min"], figure["max"])
        )
        lines.append(
            f"{name:<16}{' to '.join(bounds):>9} frames  {figure['status']:<9}{figure['needs']}".rstrip()
        )
    lines += [f"Finding: {finding['message']}" for finding in result["pool"]["findings"]]
    lines += [f"Film next: {step['title']}. {step['how']}" for step in result.get("to_film", [])[:1]]
    return "\n  ".join(lines)
