from django.db import models


class Imprint(models.Model):
    """A name under which the site publishes. `publishing.imprints.get_imprint` supplies the defaults."""

    class Key(models.TextChoices):
        MEASUREMENTS = "measurements"
        LOOPS = "loops"

    key = models.CharField(max_length=20, choices=Key.choices, primary_key=True)
    name = models.CharField(max_length=100, help_text="Shown on pages, in credits and in citations.")
    tagline = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-key"]

    def __str__(self) -> str:
        return self.name
