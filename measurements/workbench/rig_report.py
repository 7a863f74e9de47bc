"""A check's result, in words."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from measurements.charts import words
from measurements.models import RigCheck
from measurements.rig_check.log import MOST_DROPPED
from measurements.rig_check.result import NEEDED_TO_PASS, GradedFigure, GradedPress, PressAccount
from measurements.rig_check.rules import FPS

GRADES = {
    "right": "✓ Right",
    "near": "≈ Close",
    "withheld": "– No firm answer",
    "missed": "– Missed",
    "unfilmed": "– Not in the clip",
    "wrong": "✗ Wrong",
    "play": "Not a trial",
}
MISREAD = (
    "Some presses reached the game at another moment than the video shows. A wireless controller or a slow "
    "keyboard does that, and so does a button that is hard to see. Use a cable, and film it from the side."
)
MISSED = "Some presses were not seen. Keep the button in shot and in focus, and press with your thumb’s tip."
UNFILMED = (
    "The clip does not hold every press. Film from before the game starts until it tells you to stop, and "
    "upload the whole file."
)
UNEVEN = (
    "The screen shows the game’s frames for unequal times, which makes presses harder to place. If you can, "
    "set it to 60 or 120 Hz, with variable refresh off."
)
EVEN_WITHIN = 0.012  # of a multiple of the game's rate, as in pacer.js


@dataclass(frozen=True)
class ReportLine:
    name: str
    true: str
    measured: str
    grade: str
    frame: int | None = None
    note: str = ""

    @property
    def said(self) -> str:
        return GRADES[self.grade]


class RigReport:
    def __init__(self, check: RigCheck) -> None:
        self.log, self.rules, self.result = check.log, check.rules, check.result

    @cached_property
    def figures(self) -> list[ReportLine]:
        if not self.result:
            return []
        blamed = [
            ReportLine("A finding", "None", words.CAUSES[cause], "wrong")
            for cause in self.result.false_findings
        ]
        return [*map(_figure_line, self.result.figures), *blamed]

    @cached_property
    def presses(self) -> list[ReportLine]:
        graded = self.result.presses if self.result else ()
        return [_press_line(number, press) for number, press in enumerate(graded, 1)]

    @property
    def figure_counts(self) -> Counter[str]:
        return Counter(line.grade for line in self.figures)

    @property
    def press_counts(self) -> Counter[str]:
        return Counter(line.grade for line in self.presses)

    @property
    def press_summary(self) -> str:
        counts = self.press_counts
        said = {
            "right": "right",
            "near": "close",
            "withheld": "with no firm answer",
            "missed": "missed",
            "unfilmed": "not in the clip",
            "wrong": "wrong",
        }
        return words.listed(
            [f"{counts[grade]} {name}" for grade, name in said.items() if counts[grade]] or ["none"]
        )

    @property
    def wrong(self) -> str:
        figures = self.result.figures if self.result else ()
        said = [f"the {words.FIGURES[each.name][0].lower()}" for each in figures if each.grade == "wrong"]
        causes = self.result.false_findings if self.result else ()
        return words.listed(said + [f"its claim that {words.CAUSES[cause].lower()}" for cause in causes])

    @property
    def unsettled(self) -> str:
        figures = self.result.figures if self.result else ()
        needed = [each.name for each in figures if each.name in NEEDED_TO_PASS and each.grade == "withheld"]
        return words.listed([words.FIGURES[name][0].lower() for name in needed])

    @property
    def unclosed(self) -> str:
        """The windows that no camera could have settled, because too few presses fell on their limits."""
        unclosed = self.log.unclosed(self.rules)
        return words.listed([words.FIGURES[name][0].lower() for name in unclosed])

    @property
    def dropped(self) -> str:
        lost, frames = self.log.lost_frames, len(self.log.gaps)
        return f"{lost:,} of {frames:,} frames" if lost else f"none of its {frames:,} frames"

    @property
    def most_dropped(self) -> str:
        return f"1 in {round(1 / MOST_DROPPED)}"

    @property
    def refresh_hz(self) -> int | None:
        return round(1000 / self.log.refresh_ms) if self.log.refresh_ms >= 1 else None

    @property
    def is_uneven(self) -> bool:
        refreshes = (self.refresh_hz or 0) / FPS
        return refreshes < 0.5 or abs(refreshes / max(round(refreshes), 1) - 1) >= EVEN_WITHIN

    @property
    def frame_ms(self) -> int:
        return round(1000 / FPS)

    @property
    def advice(self) -> list[tuple[str, str]]:
        if not self.result:
            return []
        grades = Counter(press.grade for press in self.result.presses if not press.is_spoilt)
        own = (
            (MISREAD, grades["wrong"]),
            (MISSED, grades["missed"]),
            (UNFILMED, grades["unfilmed"]),
            (UNEVEN, self.is_uneven),
        )
        return [(message, "") for message, applies in own if applies] + list(self.result.advice)


def _figure_line(figure: GradedFigure) -> ReportLine:
    low, high = figure.min, figure.max
    if high is None:
        measured = f"At least {low}" if low else "Not measured"
    elif figure.status == "exact":
        measured = str(high)
    elif figure.status == "open":
        measured = f"{high} so far" if low == high else f"Between {low or 0} and {high}"
    else:
        measured = f"Varies from {low} to {high}"
    return ReportLine(words.FIGURES[figure.name][0], str(figure.true), measured, figure.grade)


def _press_line(number: int, press: GradedPress) -> ReportLine:
    true = _account(press.true) if press.true else "No press"
    measured = _account(press.measured) if press.measured else "Not seen"
    note = "The browser dropped a frame here." if press.is_spoilt else ""
    return ReportLine(str(number) if press.true else "Extra", true, measured, press.grade, press.frame, note)


def _account(press: PressAccount) -> str:
    if press.kind == "play":
        return "Ordinary play"
    amount = words.frame_span(press.bounds) if press.bounds else "An unknown time"
    if press.kind == "jump":
        return f"Jump, {amount.lower()} in the air"
    outcome = {True: "worked", False: "failed", None: "outcome not seen"}[press.accepted]
    return f"{amount} {'after the ledge' if press.kind == 'coyote' else 'before landing'}: {outcome}"
