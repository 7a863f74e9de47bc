from django.conf import settings
from django.db import models
from django.utils import timezone

from measurements.models.runs import Run
from measurements.snapshot.values import TrialValue


class Correction(models.Model):
    """One change that a person made to a run's trials. They apply in order, over any analysis."""

    class Action(models.TextChoices):
        MOVE = "move"
        UNDO = "undo"
        RESET = "reset"
        ADD = "add"
        REMOVE = "remove"
        LEAVE_OUT = "leave_out"
        COUNT = "count"
        ALTERNATIVE = "alternative"
        FLIP = "flip"  # leaves no row: the tick is kept with its trial

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="corrections")
    anchor = models.PositiveIntegerField(help_text="The trial's first capture frame. Its number may change.")
    action = models.CharField(max_length=20, choices=Action.choices)
    kind = models.CharField(max_length=10, help_text="The trial's.")
    event = models.CharField(max_length=20, blank=True)
    value = models.PositiveIntegerField(null=True, blank=True)
    engine_value = models.PositiveIntegerField(null=True, blank=True)
    reason = models.CharField(max_length=500, blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    author_name = models.CharField(max_length=150)
    created_at = models.DateTimeField(default=timezone.now)
    published_in = models.ForeignKey(
        "Publication",
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="The first that held it.",
    )
    is_positional = models.BooleanField(
        default=False, help_text="From release 0.1.0, in which removing a trial renumbered the later ones."
    )
    by_hand = models.BooleanField(
        default=False, help_text="Made while the run was marked by hand, and in use only while it is."
    )
    flip_confirmed = models.BooleanField(default=False, help_text="Of the buffer trial that this adds.")
    has_old_rules = models.BooleanField(
        default=False,
        help_text="Published when a trial that was left out still timed the delay and set the boundary, and "
        "an added one counted under any protocol. It keeps that meaning, so that the figures stay.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Correction {self.pk} of run {self.run_id}"

    @property
    def key(self) -> tuple[str, int]:
        return self.kind, self.anchor

    def why_unused(self, run: Run) -> str:
        """Empty if it applies to `run` as that now is. It applies again if the run changes back."""
        if self.by_hand != run.analysis.by_hand:
            return (
                "it was made while marking by hand" if self.by_hand else "it corrects what Hangtime measured"
            )
        if self.kind not in (*run.trial_kinds, "walk_off") and not self.has_old_rules:
            return f"this run no longer holds {self.kind} trials"
        return ""

    @property
    def corrected(self) -> TrialValue:
        return TrialValue.from_number(self.event, self.value)

    @property
    def engine(self) -> TrialValue:
        return TrialValue.from_number(self.event, self.engine_value)

    @property
    def summary(self) -> str:
        event = self.event.capitalize()
        now, before = self.corrected, self.engine
        match self.action:
            case self.Action.MOVE if self.by_hand:
                return f"{event} set to {now}."
            case self.Action.MOVE:
                return f"{event} set to {now}; the engine had {before}."
            case self.Action.UNDO if self.value is not None:
                return f"{event} put back to {now}."
            case self.Action.UNDO | self.Action.RESET if self.by_hand:
                return f"{event} no longer marked."
            case self.Action.UNDO | self.Action.RESET:
                return f"{event} put back as the engine had it."
            case self.Action.ADD:
                return f"Added, with its input at frame {self.value}."
            case self.Action.LEAVE_OUT:
                return f"Left out: {self.reason}"
            case self.Action.ALTERNATIVE:
                return f"Alternative {self.event} set to {now}."
        return "Removed." if self.action == self.Action.REMOVE else "Counted again."
