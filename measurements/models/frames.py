import uuid
from array import array
from collections.abc import Sequence
from functools import cached_property

from django.db import models
from django.utils import timezone

from measurements.models.runs import Run


def block_name(block: "FrameBlock", uploaded_name: str) -> str:
    return f"frames/{uuid.uuid4().hex}"


class FrameTimes(models.Model):
    """Each capture frame's true time. They are uneven where frames were dropped."""

    run = models.OneToOneField(Run, on_delete=models.CASCADE, related_name="frame_times")
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Frame times of run {self.run_id}"

    @staticmethod
    def pack(seconds: Sequence[float]) -> bytes:
        return array("d", seconds).tobytes()

    @cached_property
    def seconds(self) -> Sequence[float]:
        return array("d", bytes(self.packed))


class FrameBlock(models.Model):
    """Neighbouring capture frames for the viewer, as JPEGs end to end. With no `sizes`, not drawn yet."""

    LENGTH = 8

    class Urgency(models.IntegerChoices):
        SPARE = 0
        EVENT = 1
        AWAITED = 2

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="frame_blocks")
    index = models.PositiveIntegerField()
    urgency = models.PositiveSmallIntegerField(choices=Urgency.choices)
    requested_at = models.DateTimeField(default=timezone.now, db_index=True)
    pictures = models.FileField(upload_to=block_name, blank=True)
    sizes = models.JSONField(null=True, blank=True, help_text="In bytes; 0 for a damaged frame.")
    size = models.PositiveIntegerField(default=0, help_text="The sum of `sizes`.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "index"], name="one_block_an_index")]

    def __str__(self) -> str:
        return f"Block {self.index} of run {self.run_id}"
