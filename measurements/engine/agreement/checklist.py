"""What a configuration still lacks."""

from collections.abc import Sequence

from measurements.engine.agreement.counts import EXACT_TRIALS
from measurements.engine.agreement.words import counted, spoken
from measurements.engine.results import ChecklistItem, ChecklistKey, Figure, Reading
from measurements.engine.setup import STANDARD_CASES

SPEEDS = 3


def checklist(readings: Sequence[Reading], figures: dict[str, Figure]) -> tuple[ChecklistItem, ...]:
    jumps = figures["air_time"].trials if "air_time" in figures else 0
    walked = any(reading.has_boundary for reading in readings)
    speeds = len(_settled(figures.get("coyote")))
    cases = _settled(figures.get("buffer"))
    lacking = [spoken(case) for case in STANDARD_CASES if case not in cases]
    return (
        _item("jumps", jumps, EXACT_TRIALS, f"{counted(EXACT_TRIALS - jumps, 'more jump')}."),
        _item("walk_off", walked, 1, "A slow creep off the ledge, with no jump."),
        _item(
            "speeds", speeds, SPEEDS, f"A settled coyote window at {counted(SPEEDS - speeds, 'more speed')}."
        ),
        _item(
            "cases",
            len(STANDARD_CASES) - len(lacking),
            len(STANDARD_CASES),
            f"A settled buffer for: {', '.join(lacking)}.",
        ),
    )


def _settled(figure: Figure | None) -> list[str]:
    return [
        part.label for part in (figure.parts if figure else ()) if part.status != "open" or part.discarded
    ]


def _item(key: ChecklistKey, have: int, need: int, missing: str) -> ChecklistItem:
    return ChecklistItem(key, int(have), need, missing if have < need else "")
