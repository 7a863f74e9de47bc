from django.db import models
from django.utils import timezone

from measurements.models.runs import Run


class Job(models.Model):
    """Work on a run. This row is the truth: a queue message only says that it is worth a look."""

    class Kind(models.TextChoices):
        PROBE = "probe"
        FRAMES = "frames"
        MEASURE = "measure"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.QUEUED, State.RUNNING)

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    state = models.CharField(max_length=10, choices=State.choices, default=State.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    claim = models.UUIDField(null=True, help_text="Only the holder may write the outcome.")
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["run"], condition=models.Q(state__in=["queued", "running"]), name="one_active_job"
            )
        ]

    def __str__(self) -> str:
        return f"Job {self.pk} ({self.kind}, run {self.run_id})"
