"""End a command that could not do its work, and put the blame where it belongs."""

import errno
import json
import platform
import sys
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path

from measurements.cli.output import write
from measurements.engine.fault import OUR_FAULT
from measurements.engine.refusal import Refusal
from measurements.engine.video.source import ReadError

NOT_SAVED, REFUSED, FAULT, INTERRUPTED = 1, 2, 70, 130
SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.ENOMEM, errno.EMFILE, errno.ENFILE)
PACKAGE = Path(__file__).parents[1]


class PicturedRefusal(Refusal):
    """A refusal while finding marks, with the file that shows what was tried."""

    def __init__(self, refusal: Refusal, picture: Path) -> None:
        super().__init__(refusal.cause, f"{refusal.message} A picture of what was tried is in {picture}")
        self.picture = picture


def run_reporting(
    work: Callable[[], int],
    *,
    as_json: bool,
    verdict: str,
    refusal_keys: Callable[[Refusal], Mapping[str, object]] = lambda _: {},
) -> int:
    """The exit status. A refusal's text opens with `verdict`, and its JSON gains `refusal_keys`."""
    try:
        try:
            return work()
        except ReadError as error:
            message = f"The disk could not read this file ({error.strerror}). Copy it from the camera again."
            raise Refusal("unreadable", message) from error
    except KeyboardInterrupt:
        return INTERRUPTED
    except Refusal as refusal:
        if as_json:
            reason = {"cause": refusal.cause, "message": refusal.message}
            if isinstance(refusal, PicturedRefusal):
                reason["picture"] = str(refusal.picture)
            write(json.dumps({**refusal_keys(refusal), "refused": reason}))
        else:
            print(f"{verdict} {refusal.message}", file=sys.stderr)
        return REFUSED
    except Exception as error:
        message = _describe(error)
        if as_json:
            write(json.dumps({"fault": {"message": message}}))
        print(message, file=sys.stderr)
        return FAULT


def _describe(error: Exception) -> str:
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno in SHORTAGES):
        lack = error.strerror if isinstance(error, OSError) else "Out of memory"
        return f"This computer ran short ({lack}). Your file is not at fault. Make room, then try again."
    steps = traceback.extract_tb(error.__traceback__)
    last = [step for step in steps if Path(step.filename).is_relative_to(PACKAGE)][-1]
    place = f"{Path(last.filename).relative_to(PACKAGE.parent)}:{last.lineno}"
    return (
        f"Hangtime failed. {OUR_FAULT} Keep the file, and report this line:\n"
        f"{type(error).__name__}: {error} ({place}, Python {platform.python_version()})"
    )
