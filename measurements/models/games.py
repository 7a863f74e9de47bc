from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse


class Game(models.Model):
    title = models.CharField(max_length=200)
    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    is_demonstration = models.BooleanField(default=False, help_text="Hangtime's own synthetic game.")

    def __str__(self) -> str:
        return self.title


class Configuration(models.Model):
    """Everything that could change a figure. Trials pool only within one."""

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="configurations")
    platform = models.CharField(max_length=100)
    game_fps = models.FloatField("frame rate", validators=[MinValueValidator(10), MaxValueValidator(240)])
    version = models.CharField(max_length=100, blank=True)
    display = models.CharField(max_length=200, blank=True)
    controller = models.CharField(max_length=200, blank=True)
    settings = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return f"{self.game}: {self.summary}"

    def get_absolute_url(self) -> str:
        return reverse("configuration", args=[self.pk])

    @property
    def summary(self) -> str:
        rate = f"{self.game_fps:g} fps"
        parts = (self.platform, self.version, rate, self.display, self.controller, self.settings)
        return " · ".join(filter(None, parts))
