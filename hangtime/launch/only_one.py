"""One `start` to a data folder. A second would migrate under the first, and do every chore twice."""

import contextlib
import fcntl
from collections.abc import Callable, Iterator

from django.conf import settings
from django.core.management import CommandError


@contextlib.contextmanager
def sole_use_of_data() -> Iterator[Callable[[str], None]]:
    """Gives a function that notes the site's address for a second `start` to print.

    The system frees the lock however this process ends, so none is ever stale.
    """
    with (settings.DATA_FOLDER / "start.lock").open("a+b", buffering=0) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.seek(0)
            address = lock.read().decode(errors="replace")
            raise CommandError(
                f"Hangtime is already running on {settings.DATA_FOLDER}{address and f', at {address}/'}. "
                "Stop it first, or set HANGTIME_DATA to another folder."
            ) from None
        except OSError:  # some network drives have no locks
            pass
        lock.truncate(0)

        def note(address: str) -> None:
            with contextlib.suppress(OSError):  # a full disk
                lock.write(address.encode())

        yield note
