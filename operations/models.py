from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from measurements.models import Run


class Process(models.Model):
    """A worker or a scheduler, as it last reported itself."""

    name = models.CharField(max_length=300, primary_key=True)
    role = models.CharField(max_length=20, help_text="A worker's queue, or `scheduler`.")
    slots = models.PositiveIntegerField()
    jobs = models.JSONField(default=list, help_text="The ids of those under way.")
    version = models.CharField(max_length=50)
    seen_at = models.DateTimeField()

    class Meta:
        ordering = ["role", "name"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_alive(self) -> bool:
        return timezone.now() - self.seen_at < timedelta(seconds=settings.RECOVERY_SECONDS)


class Fingerprint(models.Model):
    """The hash of a stored file whose own row keeps none."""

    name = models.CharField(max_length=500, primary_key=True)
    sha256 = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name


class Reanalysis(models.Model):
    """How a later engine's reading of a run differs from the stored one, which stays as it is."""

    run = models.OneToOneField(Run, on_delete=models.CASCADE, related_name="+")
    old_engine = models.CharField(max_length=20)
    new_engine = models.CharField(max_length=20)
    differences = models.JSONField(help_text="Rows of what, before and after.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Run {self.run_id} by engine {self.new_engine}"
