"""What the engine could not settle about a game's clips. Clips with the same trouble share a question."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass

from measurements.models import Run
from measurements.services import footage, inspections, rate_checks, rates, sittings, standing

State = Run.State


@dataclass(frozen=True)
class ClipQuestion:
    kind: str
    title: str
    message: str
    runs: list[Run]

    @property
    def run(self) -> Run:
        return self.runs[0]

    @property
    def picture(self) -> str:
        """The address of one that shows the trouble, if any frame could be read."""
        if self.kind == "search" and (tried := inspections.tried(self.run)[1]):
            return f"data:image/jpeg;base64,{b64encode(tried).decode()}"
        still = self.run.stills.first()
        return still.get_absolute_url() if still else ""

    @property
    def asks_rate(self) -> bool:
        return rates.is_rate_in_doubt(self.run)

    @property
    def deletable(self) -> list[Run]:
        return [run for run in self.runs if not run.has_trials and run.can_be_deleted]

    @property
    def original(self) -> Run | None:
        return footage.original_of(self.run) if self.kind == "duplicate" else None


def questions_about(runs: Sequence[Run]) -> list[ClipQuestion]:
    shared: dict[tuple[object, ...], ClipQuestion] = {}
    for run in runs:
        if asked := _question(run):
            key = (*asked, rates.is_rate_in_doubt(run)) if asked[0] in ("rate", "search") else (run.pk,)
            shared.setdefault(key, ClipQuestion(*asked, [])).runs.append(run)
    return list(shared.values())


def _question(run: Run) -> tuple[str, str, str] | None:
    """Its kind, title and message."""
    if run.state == State.NEEDS_RATE:
        return "rate", "How fast was this filmed?", run.probe.message if run.probe else ""
    if run.state == State.NEEDS_MARKS:
        return "marks", "Where are the screen, the button and the character?", "It is waiting for your marks."
    if run.state == State.REFUSED:
        return *_refusal(run), run.message
    if run.state in (State.FAILED, State.CANCELLED):
        title = "Measuring failed" if run.state == State.FAILED else "Measuring was cancelled"
        return "retry", title, run.message
    if run.state == State.CHANGES:
        return "open", "An editor has asked for changes", run.message
    if flips := standing.flips_step(run):
        return "flips", "Did the direction change?", flips
    return None


def _refusal(run: Run) -> tuple[str, str]:
    if rate_checks.is_refuted(run):
        return "rate", "Are the frame rates right?"
    if run.refusal_cause == "duplicate":
        return "duplicate", "This is a copy of another clip"
    if sittings.needs_marks(run):
        return "search", "Where are the screen, the button and the character?"
    if run.refusal_cause in sittings.OF_THE_MARKS:
        return "marks", "Are the marks in the right places?"
    return "unusable", "This file cannot be measured"
