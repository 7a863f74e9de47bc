"""A client's socket, which gives up on a client that stalls."""

import contextlib
import errno
import math
import socket
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from hangtime.server.turns import standing_aside

Result = TypeVar("Result")

MIN_BYTES_A_SECOND = 500
LONGEST_PAUSE = 4  # times the patience
LINGER_SILENCE = 5  # seconds


class Client:
    """It begins with `patience` seconds in hand. Waiting for it spends them, and its body earns more."""

    def __init__(self, connection: socket.socket, patience: float) -> None:
        self._socket, self._patience, self._in_hand = connection, patience, patience
        self.has_sent_header = False
        self.deadline = math.inf  # finite only while the client is waited for

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

    def recv(self, size: int) -> bytes:
        """A stall reads as the end of the stream, so that what came before it is still handed on."""
        try:
            data, waited = self._attempt(partial(self._socket.recv, size), self._in_hand)
        except (TimeoutError, ConnectionError):
            self._in_hand = 0
            return b""
        earned = len(data) / MIN_BYTES_A_SECOND if self.has_sent_header else 0
        self._in_hand = min(self._in_hand - waited + earned, LONGEST_PAUSE * self._patience)
        return data

    def sendall(self, data: bytes) -> None:
        unsent = memoryview(data)
        while unsent:
            try:
                sent, _ = self._attempt(partial(self._socket.send, unsent), LONGEST_PAUSE * self._patience)
            except TimeoutError as error:
                raise BrokenPipeError(errno.EPIPE, "The client stopped reading") from error
            unsent = unsent[sent:]

    def linger(self) -> None:
        """Discard what is still coming. Closing on unread bytes resets the connection, answer and all."""
        end = time.monotonic() + self._patience
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)
            while self._in_hand > 0 and (left := end - time.monotonic()) > 0:
                data, _ = self._attempt(partial(self._socket.recv, 1 << 16), min(left, LINGER_SILENCE))
                if not data:
                    return

    def drop(self) -> None:
        """From another thread."""
        self.deadline = math.inf
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _attempt(self, operation: Callable[[], Result], seconds: float) -> tuple[Result, float]:
        """Its result, and how long the client took."""
        self._socket.setblocking(False)
        with contextlib.suppress(BlockingIOError):
            return operation(), 0
        if seconds <= 0:
            raise TimeoutError
        with standing_aside():
            began = time.monotonic()
            self.deadline = began + seconds
            self._socket.settimeout(seconds)
            try:
                return operation(), time.monotonic() - began
            finally:
                self.deadline = math.inf
