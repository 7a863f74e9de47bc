from django.conf import settings
from django.db import models
from django.utils import timezone

from measurements.models.games import Game


class CatalogueChange(models.Model):
    """A line of the catalogue's log."""

    games = models.ManyToManyField(Game, related_name="log", help_text="Those of them that still exist.")
    summary = models.TextField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    author_name = models.CharField(max_length=150)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary
