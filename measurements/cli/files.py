"""The files that a command writes: never over one that it reads, and whole or not at all."""

import argparse
import os
import sys
import uuid
from collections.abc import Callable, Mapping
from pathlib import Path

from measurements.engine.video.source import ReadError


def output_file(*suffixes: str) -> Callable[[str], Path]:
    """An argument's type. With no `suffixes`, any name will do."""

    def check(text: str) -> Path:
        path = Path(text)
        if suffixes and path.suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"{text!r} must end in {', '.join(suffixes)}")
        if not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            raise argparse.ArgumentTypeError(f"there is no folder {str(path.parent)!r}")
        return path

    return check


def check_apart(
    parser: argparse.ArgumentParser, read: Mapping[str, Path | None], written: Mapping[str, Path | None]
) -> None:
    """Both are by what the user calls each file. Exits if one that is written is any of the others."""
    taken = {name: path for name, path in read.items() if path}
    for name, path in written.items():
        if path is None:
            continue
        for other, other_path in taken.items():
            if _is_same(path, other_path):
                parser.error(f"{name} would overwrite {other}, {path}. Choose another name")
        if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
            parser.error(f"{name} must be a file, and {path} is not one")
        taken[name] = path


def save(what: str, path: Path, write: Callable[[Path], object]) -> bool:
    """`write` fills a draft beside `path`. If the disk refuses, say so and return False."""
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        try:
            draft.touch()
            write(draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except ReadError:
        raise
    except OSError as error:
        print(f"The {what} was not saved to {path}: {error.strerror}.", file=sys.stderr)
        return False
    return True


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))
