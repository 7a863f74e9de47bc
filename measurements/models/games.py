from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from accounts.names import FoldedField, clean_names

CONDITIONS = ("platform", "version", "display", "controller", "settings")


class Game(models.Model):
    title = models.CharField(max_length=200)
    title_key = FoldedField("title")
    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    is_demonstration = models.BooleanField(default=False, help_text="Hangtime's own synthetic game.")

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        clean_names(self, ["title"])

    @property
    def is_announced(self) -> bool:
        return self.configurations.filter(publications__released_at__isnull=False).exists()


class Configuration(models.Model):
    """Everything that could change a figure. Trials pool only within one."""

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="configurations")
    platform = models.CharField(max_length=100)
    game_fps = models.FloatField("frame rate", validators=[MinValueValidator(10), MaxValueValidator(240)])
    version = models.CharField(max_length=100, blank=True)
    display = models.CharField(max_length=200, blank=True)
    controller = models.CharField(max_length=200, blank=True)
    settings = models.CharField(max_length=300, blank=True)
    # A contributor who names what is not yet public must get back only what they typed.
    stated_title = models.CharField(
        max_length=200, blank=True, editable=False, help_text="As typed by one who did not know of the game."
    )
    stands_for = models.ForeignKey(
        "self",
        null=True,
        blank=True,
        editable=False,
        on_delete=models.CASCADE,
        related_name="+",
        help_text="Set on a stand-in: a contributor's spelling, with an id of its own.",
    )

    def __str__(self) -> str:
        return f"{self.game}: {self.summary}"

    def get_absolute_url(self) -> str:
        return reverse("configuration", args=[self.pk])

    def clean(self) -> None:
        clean_names(self, CONDITIONS)

    @property
    def is_announced(self) -> bool:
        return self.publications.filter(released_at__isnull=False).exists()

    @property
    def known_title(self) -> str:
        """The game's title, as far as a contributor to this configuration may know it."""
        return self.stated_title if self.stated_title and not self.game.is_announced else self.game.title

    @property
    def summary(self) -> str:
        rate = f"{self.game_fps:g} fps"
        parts = (self.platform, self.version, rate, self.display, self.controller, self.settings)
        return " · ".join(filter(None, parts))
