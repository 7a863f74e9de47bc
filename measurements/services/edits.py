"""What one trial's corrections come to, taken in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from measurements.engine.corrections import EventFrames
from measurements.models import Correction
from measurements.snapshot.values import TrialValue

Action = Correction.Action


@dataclass
class Edits:
    added: Correction | None = None
    left_out: Correction | None = None
    history: dict[str, list[Correction]] = field(default_factory=dict)  # by event; the last one holds
    alternatives: dict[str, Correction] = field(default_factory=dict)

    @classmethod
    def after(cls, corrections: Sequence[Correction]) -> "Edits":
        edits = cls()
        for correction in corrections:
            match correction.action:
                case Action.ADD:
                    edits.added, edits.history["input"] = correction, [correction]
                case Action.REMOVE:
                    edits = cls()
                case Action.MOVE:
                    earlier = edits.history.setdefault(correction.event, [])
                    # A double click is one step to undo.
                    if earlier and earlier[-1].value == correction.value:
                        earlier.pop()
                    earlier.append(correction)
                case Action.UNDO if len(edits.history.get(correction.event, ())) > 1:
                    edits.history[correction.event].pop()
                case Action.UNDO | Action.RESET:
                    edits.history.pop(correction.event, None)
                case Action.LEAVE_OUT | Action.COUNT:
                    edits.left_out = correction if correction.action == Action.LEAVE_OUT else None
                case Action.ALTERNATIVE:
                    edits.alternatives[correction.event] = correction
        return edits

    @property
    def values(self) -> dict[str, Correction]:
        return {event: steps[-1] for event, steps in self.history.items()}

    @property
    def earlier(self) -> dict[str, int | None]:
        """What undoing restores, for each event that a person had set before."""
        return {event: steps[-2].value for event, steps in self.history.items() if len(steps) > 1}

    @property
    def is_ignored(self) -> bool:
        """Whether the trial is also kept from timing the delay and from setting the boundary."""
        return self.left_out is not None and not self.left_out.has_old_rules

    def as_event_frames(self) -> EventFrames:
        values = {
            event: getattr(correction.corrected, TrialValue.field_for(event))
            for event, correction in self.values.items()
        }
        return EventFrames(**values)
