from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db import models
from django.urls import reverse
from django.utils import timezone

from measurements.models.frozen import EditorsAct, FrozenQuerySet
from measurements.models.games import Configuration
from measurements.models.issues import Issue
from measurements.models.runs import Run
from measurements.snapshot import formats
from measurements.snapshot.values import Snapshot


class PublicationQuerySet(FrozenQuerySet):
    def public(self, preview: Issue | None = None) -> "PublicationQuerySet":
        """The one gate to readers: every figure that they see comes through it.

        Whoever holds the preview link of a coming issue also sees what waits for that issue.
        """
        return self._with_address(preview).standing().select_related("configuration__game")

    def announced(self, preview: Issue | None = None) -> "PublicationQuerySet":
        """All with a public address, withdrawn ones too, for lists and notices. None gives its figures."""
        found = self._with_address(preview).defer("content")
        return found.annotate(figures_withheld=models.Value(True))  # type: ignore[no-any-return]

    def current(self) -> "PublicationQuerySet":
        """Each configuration's newest version. Withdrawing it does not revive one that it corrected."""
        # With a join, SQLite starts from the configurations and then sorts every snapshot.
        merged = Configuration.objects.filter(merged_into__isnull=False).values("pk")
        unmerged = self.public().exclude(configuration__in=merged)
        return unmerged._newest_of(Publication.objects.all()._with_address(None))

    def previewed(self, issue: Issue) -> "PublicationQuerySet":
        """For whoever holds the preview link: each configuration's newest version in `issue`."""
        in_issue = self.public(issue).filter(issue=issue)
        return in_issue._newest_of(Publication.objects.standing().filter(issue=issue))

    def standing(self) -> "PublicationQuerySet":
        """Not withdrawn, but perhaps under embargo."""
        return self.filter(withdrawal__isnull=True)

    def embargoed(self) -> "PublicationQuerySet":
        return self.standing().filter(released_at=None)

    def lift_embargo(self) -> None:
        """The one change that a publication which readers see ever had."""
        models.QuerySet.update(self.embargoed(), released_at=timezone.now())

    def leave_issue(self) -> None:
        """For those that were withdrawn unseen, so that their issue can be deleted."""
        models.QuerySet.update(self.filter(released_at=None, withdrawal__isnull=False), issue=None)

    def _with_address(self, preview: Issue | None) -> "PublicationQuerySet":
        released = models.Q(released_at__isnull=False)
        return self.filter(released | models.Q(issue=preview, withdrawal=None) if preview else released)

    def _newest_of(self, others: "PublicationQuerySet") -> "PublicationQuerySet":
        newer = others.filter(
            configuration=models.OuterRef("configuration"), number__gt=models.OuterRef("number")
        )
        return self.filter(~models.Exists(newer))


class Publication(EditorsAct):
    """A numbered version of a configuration's figures. A correction is the next version."""

    configuration = models.ForeignKey(Configuration, on_delete=models.PROTECT, related_name="publications")
    number = models.PositiveIntegerField()
    content = models.TextField(help_text="The snapshot as JSON text, which no database will reorder.")
    runs = models.ManyToManyField(Run, related_name="publications")
    issue = models.ForeignKey(
        Issue, null=True, blank=True, on_delete=models.PROTECT, related_name="publications"
    )
    engine_version = models.CharField(max_length=20)
    self_approved = models.BooleanField(default=False)
    note = models.TextField(blank=True)
    published_at = models.DateTimeField(default=timezone.now, help_text="When it was approved.")
    released_at = models.DateTimeField(
        null=True, blank=True, default=timezone.now, db_index=True, help_text="When readers first see it."
    )

    objects = PublicationQuerySet.as_manager()
    figures_withheld = False  # set by `announced`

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
        if self.figures_withheld:
            raise PermissionDenied("Readers' figures come only from Publication.objects.public().")
        return formats.decode(self.content)

    @property
    def format(self) -> int:
        return formats.format_of(self.content)

    @property
    def has_motion(self) -> bool:
        """An older one keeps its bytes, so its files and API replies have no place for motion or advice."""
        return self.format >= formats.MOTION_FORMAT

    @property
    def files_have_entries(self) -> bool:
        """An older one's files keep their bytes, so its entries are only in a file apart."""
        return self.format >= formats.ENTRIES_FORMAT and self.snapshot.has_entered_figures

    @property
    def is_released(self) -> bool:
        return self.released_at is not None

    @property
    def is_withdrawn(self) -> bool:
        return hasattr(self, "withdrawal")


class Withdrawal(EditorsAct):
    """The notice that stands at a publication's address in place of its figures."""

    publication = models.OneToOneField(Publication, on_delete=models.PROTECT, related_name="withdrawal")
    notice = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = FrozenQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Withdrawal of publication {self.publication_id}"


class ReviewEntry(EditorsAct):
    """A line of the review log."""

    class Action(models.TextChoices):
        APPROVED = "approved"
        CHANGES = "changes", "Changes requested"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    run = models.ForeignKey(Run, on_delete=models.PROTECT, related_name="review_log")
    action = models.CharField(max_length=20, choices=Action.choices)
    reason = models.TextField(blank=True)
    publication = models.ForeignKey(Publication, null=True, blank=True, on_delete=models.PROTECT)
    created_at = models.DateTimeField(default=timezone.now)

    objects = FrozenQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "review log"

    def __str__(self) -> str:
        return f"Run {self.run_id} {self.action}"
