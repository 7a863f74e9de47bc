from django.conf import settings
from django.db import models
from django.utils import timezone

from measurements.models.runs import Run
from measurements.snapshot.values import TrialValue


class Correction(models.Model):
    """One change that a person made to a run's trials. They apply in order, over any analysis."""

    class Action(models.TextChoices):
        MOVE = "move"
        RESET = "reset"
        ADD = "add"
        REMOVE = "remove"
        LEAVE_OUT = "leave_out"
        COUNT = "count"
        ALTERNATIVE = "alternative"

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

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Correction {self.pk} of run {self.run_id}"

    @property
    def key(self) -> tuple[str, int]:
        return self.kind, self.anchor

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
            case self.Action.MOVE:
                return f"{event} set to {now}; the engine had {before}."
            case self.Action.RESET:
                return f"{event} put back as the engine had it."
            case self.Action.ADD:
                return f"Added, with its input at frame {self.value}."
            case self.Action.LEAVE_OUT:
                return f"Left out: {self.reason}"
            case self.Action.ALTERNATIVE:
                return f"Alternative {self.event} set to {now}."
        return "Removed." if self.action == self.Action.REMOVE else "Counted again."
