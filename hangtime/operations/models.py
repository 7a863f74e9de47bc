from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from measurements.models import Analysis


class Process(models.Model):
    """A worker or a scheduler, as it last reported itself."""

    name = models.CharField(max_length=300, primary_key=True)
    role = models.CharField(max_length=20, help_text="A worker's queue, or `scheduler`.")
    slots = models.PositiveIntegerField()
    jobs = models.JSONField(default=list, help_text="The ids of those under way.")
    engine_version = models.CharField(max_length=50)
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

    analysis = models.OneToOneField(Analysis, on_delete=models.CASCADE)
    new_engine = models.CharField(max_length=20)
    differences = models.JSONField(help_text="Rows of what, before and after.")
    measured = models.TextField(blank=True, help_text="The new reading as JSON, if it differs.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Analysis {self.analysis_id} again, by engine {self.new_engine}"
