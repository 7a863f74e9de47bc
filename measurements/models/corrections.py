from django.conf import settings
from django.db import models
from django.utils import timezone

from measurements.models.runs import Run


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
    event = models.CharField(max_length=10, blank=True)
    frame = models.PositiveIntegerField(null=True, blank=True)
    engine_frame = models.PositiveIntegerField(null=True, blank=True)
    kind = models.CharField(max_length=10, blank=True, help_text="Of an added trial.")
    reason = models.CharField(max_length=500, blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    author_name = models.CharField(max_length=150)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Correction {self.pk} of run {self.run_id}"
