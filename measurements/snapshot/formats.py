"""A snapshot as the JSON text that a publication keeps for good.

Stored text is never rewritten. An older format is upgraded each time it is read, a step at a time.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from measurements.snapshot.values import Snapshot, TrialValue

FORMAT = 4
MOTION_FORMAT = 3  # the first that has motion, advice and mixed runs
ENTRIES_FORMAT = 4  # the first whose entries say how they were counted, and are in its trials and package


class _Envelope(msgspec.Struct):
    # Format 1 is the bare snapshot, which has neither key.
    format: int = 1
    snapshot: msgspec.Raw = msgspec.Raw()


def encode(snapshot: Snapshot) -> str:
    text = msgspec.json.encode({"format": FORMAT, "snapshot": snapshot}).decode()
    decode(text)  # what cannot be read back must never be stored, since it could not be put right
    return text


def decode(text: str) -> Snapshot:
    envelope = msgspec.json.decode(text, type=_Envelope)
    # Formats 3 and 4 only add fields that have defaults. The number tells which files a publication has.
    if envelope.format in (2, 3, FORMAT):
        return msgspec.json.decode(envelope.snapshot, type=Snapshot)
    if envelope.format not in _UPGRADES:
        raise ValueError(f"This publication is in format {envelope.format}, which needs a newer Hangtime.")
    data = msgspec.json.decode(envelope.snapshot or text)
    for older, upgrade in _UPGRADES.items():
        if older >= envelope.format:
            upgrade(data)
    return msgspec.convert(data, Snapshot)


def format_of(text: str) -> int:
    return msgspec.json.decode(text, type=_Envelope).format


def _from_format_1(snapshot: Any) -> None:
    for pool in snapshot["pools"]:
        for whole in pool["result"]["figures"].values():
            for figure in (whole, *whole["parts"]):
                figure["part"] = figure.pop("label")
        for entry in pool["entered"]:
            entry["min"], entry["max"] = entry.pop("least"), entry.pop("most")
        for trial in (trial for run in pool["runs"] for trial in run["trials"]):
            for correction in trial["corrections"]:
                for old, new in (("frame", "corrected"), ("engine_frame", "engine")):
                    correction[new] = vars(TrialValue.from_number(correction["event"], correction.pop(old)))


# Each changes a snapshot's JSON, in place, from this format to the next.
_UPGRADES: dict[int, Callable[[Any], None]] = {1: _from_format_1}
