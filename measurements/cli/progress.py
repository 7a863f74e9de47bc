"""A progress bar, where standard error is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(
    label: str, *, shown: bool = True, before: str = ""
) -> Iterator[Callable[[float], None] | None]:
    """`before` names work of unknown length that comes first. A share that falls starts another pass."""
    if not shown:
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(before or label, total=None if before else 1)
        passes, reached = 0, float("inf")

        def advance(share: float) -> None:
            nonlocal passes, reached
            if share < reached:
                passes += 1
                bar.reset(task, total=1, description=label if passes == 1 else f"{label}, try {passes}")
            reached = share
            bar.update(task, completed=share)

        yield advance
