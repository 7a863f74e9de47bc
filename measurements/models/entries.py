from datetime import date

from django.db import models

from measurements.models.games import Configuration
from measurements.models.issues import Issue
from measurements.models.publications import Publication
from measurements.snapshot.values import EnteredFigure


class EntryQuerySet(models.QuerySet["Entry"]):
    def standing(self) -> "EntryQuerySet":
        return self.filter(is_withdrawn=False)

    def in_force(self) -> "EntryQuerySet":
        """What the next version takes. Withdrawing an entry does not revive one that it replaced."""
        return self.standing().filter(replaced_by=None)


class Entry(models.Model):
    """One figure, or one speed or case of a window, that an editor typed in."""

    class Counted(models.TextChoices):
        BY_HAND = "by_hand", "By hand, from the button to the picture"
        CORRECTED = "corrected", "Corrected for the delay of the game and the display"
        NOT_STATED = "not_stated", "Not stated"

    configuration = models.ForeignKey(Configuration, on_delete=models.PROTECT, related_name="entries")
    variant = models.CharField(max_length=100, blank=True)
    figure = models.CharField(max_length=20)
    part = models.CharField(max_length=20, blank=True)
    min = models.IntegerField(null=True, blank=True)
    max = models.IntegerField(null=True, blank=True)
    trials = models.JSONField(default=list, blank=True)
    discarded = models.BooleanField(default=False)
    counted = models.CharField(max_length=10, choices=Counted.choices, default=Counted.NOT_STATED)
    explanation = models.TextField(blank=True, help_text="Of why its trials disagree.")

    issue = models.ForeignKey(Issue, null=True, blank=True, on_delete=models.SET_NULL, related_name="entries")
    dated = models.DateField(null=True, blank=True, help_text="When it appeared.")
    is_month = models.BooleanField(default=False, help_text="Only the month of `dated` is known.")
    source = models.CharField(max_length=300, blank=True)
    editor_name = models.CharField(max_length=150, blank=True)

    publications = models.ManyToManyField(Publication, related_name="entries", blank=True)
    replaced_by = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="replaces"
    )
    is_withdrawn = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def key(self) -> tuple[str, str, str]:
        return self.variant, self.figure, self.part

    @property
    def claim(self) -> tuple[object, ...]:
        """What it tells a reader, apart from who entered it and where it appeared."""
        return *self.key, self.min, self.max, tuple(self.trials), self.discarded, self.counted

    @property
    def appeared(self) -> date | None:
        return self.issue.release_at.date() if self.issue and self.issue.release_at else self.dated

    @property
    def stored(self) -> EnteredFigure:
        return EnteredFigure(
            figure=self.figure,
            part=self.part,
            min=self.min,
            max=self.max,
            trials=tuple(self.trials),
            discarded=self.discarded,
            by=self.editor_name,
            source=self.source,
            dated=self.dated,
            is_month=self.is_month,
            # A coming issue may yet be renumbered, and a snapshot could not follow.
            issue=self.issue.number if self.issue and self.issue.is_released else None,
            counted=self.counted,  # type: ignore[arg-type]
            explanation=self.explanation,
        )

    def is_older_than(self, other: "Entry") -> bool:
        """False where that is not known."""
        if self.issue and not self.issue.is_released:
            return False
        if self.issue and other.issue:
            return self.issue.number < other.issue.number
        return bool(self.appeared and other.appeared and self.appeared < other.appeared)

    def is_rival_of(self, other: "Entry") -> bool:
        """One window for all speeds cannot stand beside a window for one speed."""
        is_same_figure = (self.variant, self.figure) == (other.variant, other.figure)
        return is_same_figure and (self.part == other.part or not (self.part and other.part))
