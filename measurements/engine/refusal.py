"""Why a capture cannot be measured."""

from typing import Literal

RefusalCause = Literal["capture_rate", "no_input", "no_character", "unreadable", "too_large", "bad_setup"]
# In every refusal that found a steady beat other than the one that the two rates give.
OTHER_BEAT = "this picture changes about every"


class Refusal(Exception):
    """`message` is for the contributor: it names what is wrong and what to do next."""

    def __init__(self, cause: RefusalCause, message: str) -> None:
        super().__init__(cause, message)
        self.cause = cause
        self.message = message

    def __str__(self) -> str:
        return self.message
