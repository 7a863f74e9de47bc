from dataclasses import replace

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from accounts.names import FoldedField, clean_names, fold
from measurements.snapshot.values import Snapshot

CONDITIONS = ("platform", "version", "display", "controller", "settings")
FACTS = ("year", "developer", "engine", "genre")
FIRST_YEAR, LAST_YEAR = 1950, 2200


class GameQuerySet(models.QuerySet["Game"]):
    def at_the_desk(self) -> "GameQuerySet":
        return self.filter(pk__in=Configuration.objects.at_the_desk().values("game"))

    def named(self, title: str) -> "GameQuerySet":
        """By its title, or by another or a former name. Never one that only holds a rig check's clip."""
        known_as = GameName.objects.filter(key=fold(title)).values("game")
        of_checks = Configuration.objects.filter(runs__is_check=True).values("game")
        return self.filter(models.Q(title_key=fold(title)) | models.Q(pk__in=known_as)).exclude(
            pk__in=of_checks
        )


class ConfigurationQuerySet(models.QuerySet["Configuration"]):
    def real(self) -> "ConfigurationQuerySet":
        """Neither stand-ins nor merged into another."""
        return self.filter(stands_for=None, merged_into=None)

    def at_the_desk(self) -> "ConfigurationQuerySet":
        """What editors may know of: not one that only private runs use."""
        every = Configuration.objects.values("pk")
        return self.real().filter(
            models.Q(pk__in=every.filter(runs__is_private=False))
            | models.Q(pk__in=every.filter(publications__isnull=False))
            | models.Q(pk__in=Configuration.objects.filter(publications__isnull=False).values("merged_into"))
        )


class Game(models.Model):
    title = models.CharField(max_length=200)
    title_key = FoldedField("title")
    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    is_demonstration = models.BooleanField(default=False, help_text="Hangtime's own synthetic game.")
    year = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(FIRST_YEAR), MaxValueValidator(LAST_YEAR)]
    )
    developer = models.CharField(max_length=200, blank=True)
    engine = models.CharField(max_length=100, blank=True)
    genre = models.CharField(max_length=100, blank=True)
    differs_from = models.ManyToManyField("self", blank=True, help_text="Alike, but an editor says not one.")

    objects = GameQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        clean_names(self, ["title", *FACTS[1:]])

    @property
    def is_announced(self) -> bool:
        return self.configurations.filter(publications__released_at__isnull=False).exists()

    @property
    def other_names(self) -> list[str]:
        return [each.name for each in self.names.all() if not each.is_former]

    @property
    def former_names(self) -> list[str]:
        return [each.name for each in self.names.all() if each.is_former]


class GameName(models.Model):
    """Another name that finds a game, in a search, an upload or an import."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="names")
    name = models.CharField(max_length=200)
    key = FoldedField("name")
    is_former = models.BooleanField(default=False, help_text="Perhaps a misspelling, so not shown.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class GameAddress(models.Model):
    """A slug that readers have seen, and that now leads to the game's present one."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="addresses")
    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)

    def __str__(self) -> str:
        return self.slug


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
    merged_into = models.ForeignKey(
        "self",
        null=True,
        blank=True,
        editable=False,
        on_delete=models.CASCADE,
        related_name="merged",
        help_text="Its runs and entries are now there. Its versions keep their addresses.",
    )
    differs_from = models.ManyToManyField("self", blank=True, help_text="Alike, but an editor says not one.")

    objects = ConfigurationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.game}: {self.summary}"

    def get_absolute_url(self) -> str:
        return reverse("configuration", args=[self.pk])

    def clean(self) -> None:
        clean_names(self, CONDITIONS)

    @property
    def is_announced(self) -> bool:
        return self.publications.filter(released_at__isnull=False).exists()

    def named_now(self, snapshot: Snapshot) -> Snapshot:
        """For pages. Files and citations keep the names that a version was given."""
        return replace(snapshot, game=self.game.title, **{name: getattr(self, name) for name in CONDITIONS})

    @property
    def known_title(self) -> str:
        """The game's title, as far as a contributor to this configuration may know it."""
        return self.stated_title if self.stated_title and not self.game.is_announced else self.game.title

    @property
    def summary(self) -> str:
        rate = f"{self.game_fps:g} fps"
        parts = (self.platform, self.version, rate, self.display, self.controller, self.settings)
        return " · ".join(filter(None, parts))
