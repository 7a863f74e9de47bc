import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from measurements.models.runs import Run

FOR_CHECK = "clip_of_check"  # among an upload's details


class Upload(models.Model):
    """A capture on its way. The partial file alone says how much has come."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    contributor = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="uploads"
    )
    length = models.PositiveBigIntegerField()
    file_name = models.CharField(max_length=255, blank=True)
    fingerprint = models.CharField(max_length=100, blank=True, help_text="The client's name for the file.")
    sha256 = models.CharField("SHA-256", max_length=64, blank=True, help_text="As the client declared it.")
    details = models.JSONField()
    setup = models.BinaryField(null=True)
    run = models.ForeignKey(Run, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    recognised = models.BooleanField(default=False, help_text="The file was `run` already.")
    touched_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        # Not its file's name, which the admin would show of a private capture.
        return f"Upload {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("api-upload", args=[self.pk])

    @property
    def check_id(self) -> int | None:
        """Of the rig check that it is the clip of."""
        return self.details.get(FOR_CHECK)  # type: ignore[no-any-return]

    @property
    def path(self) -> Path:
        return Path(settings.UPLOADS_FOLDER, self.pk.hex)

    @property
    def offset(self) -> int:
        try:
            return self.length if self.run_id else self.path.stat().st_size
        except FileNotFoundError:
            return 0
