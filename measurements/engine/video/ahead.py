"""Keep the decoder busy while its frames are being studied."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def read_ahead(items: Iterator[Item], batch: int, batches: int) -> Generator[Item, None, None]:
    """Draw on `items` in another thread. Closing the result waits until that thread has let go of them."""
    pool = ThreadPoolExecutor(1)
    try:
        pending = [pool.submit(list, islice(items, batch)) for _ in range(batches)]
        while ready := pending.pop(0).result():
            pending.append(pool.submit(list, islice(items, batch)))
            yield from ready
    finally:
        pool.shutdown(cancel_futures=True)
