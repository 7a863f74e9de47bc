"""Films of the demonstration game, made once and shared by every test and process."""

import fcntl
import hashlib
import os
import pickle
import tempfile
from dataclasses import fields, replace
from functools import cache
from pathlib import Path

from measurements import simulator
from measurements.engine import setup
from measurements.simulator.film import Camera, Filmed, Play, Rules, film


def clip(script="jump", *, trials=None, **options) -> tuple[Path, Filmed]:
    """Options are any fields of Rules, Camera and Play, or a whole `rules`, `camera` or `play`.

        path, filmed = clip("jump", trials=3, anticipation=2, sway_px=1.5)

    The file is shared: copy it before changing, moving or deleting it.
    """
    groups = {}
    for name, kind in (("rules", Rules), ("camera", Camera), ("play", Play)):
        given = {field.name: options.pop(field.name) for field in fields(kind) if field.name in options}
        groups[name] = replace(options.pop(name, kind()), **given)
    if options:
        raise TypeError(f"Unknown options: {', '.join(options)}")

    key = hashlib.sha256(repr((_source_hash(), script, trials, groups)).encode()).hexdigest()[:20]
    video = _folder() / f"{script}-{key}.mp4"
    truth = video.with_suffix(".pickle")
    with video.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (video.exists() and truth.exists()):
            # The truth appears last and whole, so an interrupted filming is done again.
            truth.unlink(missing_ok=True)
            draft = video.with_suffix(".draft")
            draft.write_bytes(pickle.dumps(film(video, script, trials=trials, **groups)))
            draft.replace(truth)
        return video, pickle.loads(truth.read_bytes())


def _folder():
    folder = Path(tempfile.gettempdir()) / f"hangtime-clips-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise PermissionError(f"{folder} belongs to another user, so its pickles cannot be trusted.")
    return folder


@cache
def _source_hash():
    sources = [*sorted(Path(simulator.__file__).parent.glob("*.py")), Path(setup.__file__)]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
