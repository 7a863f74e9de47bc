from functools import cached_property
from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from measurements.engine import serial
from measurements.models.games import Configuration
from measurements.models.runs import Run
from measurements.snapshot import Snapshot


class FrozenError(TypeError):
    def __init__(self) -> None:
        super().__init__("Publications and the review log are only ever added to.")


class FrozenQuerySet(models.QuerySet[Any]):
    def update(self, **values: Any) -> NoReturn:
        raise FrozenError

    def delete(self) -> NoReturn:
        raise FrozenError


class Frozen(models.Model):
    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise FrozenError
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise FrozenError


class PublicationQuerySet(FrozenQuerySet):
    def public(self) -> "PublicationQuerySet":
        """The one gate between the database and readers. Every public page and route starts here."""
        return self.select_related("configuration__game")

    def current(self) -> "PublicationQuerySet":
        """Each configuration's newest public version."""
        newer = Publication.objects.public().filter(
            configuration=models.OuterRef("configuration"), number__gt=models.OuterRef("number")
        )
        return self.public().filter(~models.Exists(newer))


class Publication(Frozen):
    """A numbered version of a configuration's figures. A correction is the next version."""

    configuration = models.ForeignKey(Configuration, on_delete=models.PROTECT, related_name="publications")
    number = models.PositiveIntegerField()
    content = models.JSONField()
    runs = models.ManyToManyField(Run, related_name="publications")
    engine_version = models.CharField(max_length=20)
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    editor_name = models.CharField(max_length=150, blank=True)
    self_approved = models.BooleanField(default=False)
    note = models.TextField(blank=True)
    published_at = models.DateTimeField(default=timezone.now)

    objects = PublicationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["configuration", "number"], name="one_version_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.configuration}, version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("publication", args=[self.configuration_id, self.number])

    @cached_property
    def snapshot(self) -> Snapshot:
        return serial.load(Snapshot, self.content)


class ReviewEntry(Frozen):
    """A line of the review log."""

    class Action(models.TextChoices):
        APPROVED = "approved"
        REJECTED = "rejected"

    run = models.ForeignKey(Run, on_delete=models.PROTECT, related_name="review_log")
    action = models.CharField(max_length=20, choices=Action.choices)
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    editor_name = models.CharField(max_length=150, blank=True)
    reason = models.TextField(blank=True)
    publication = models.ForeignKey(Publication, null=True, blank=True, on_delete=models.PROTECT)
    created_at = models.DateTimeField(default=timezone.now)

    objects = FrozenQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "review log"

    def __str__(self) -> str:
        return f"Run {self.run_id} {self.action}"
