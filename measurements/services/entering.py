"""Publish new entries of one configuration, an issue at a time. Call with the site locked."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from accounts.models import User
from measurements.models import Configuration, Entry, Issue, Publication, Run
from measurements.services import entries, publications, versions
from measurements.services.publications import Step
from measurements.snapshot.values import Snapshot


class Entering:
    """An earlier issue's figures get a version of their own, and the present ones are restated after it."""

    def __init__(self, configuration: Configuration, editor: User) -> None:
        self.configuration, self.editor = configuration, editor
        self.last = versions.last_version(configuration)  # with the present figures, as is `base`
        self.base = versions.last_standing(configuration) if self.last else None
        self.earlier: list[Step] = []  # the versions made since then
        self.steps: list[Step] = []

    @property
    def has_no_figures(self) -> bool:
        return bool(self.last and self.last.is_withdrawn)

    def is_earlier(self, issue: Issue | None) -> bool:
        """Whether the configuration has a version from after that issue."""
        if not (issue and issue.is_released and self.base):
            return False
        later = Q(issue__number__gt=issue.number) | Q(issue=None, published_at__gt=issue.release_at)
        return self._standing().filter(later).exists()

    def measured(self) -> set[tuple[str, str]]:
        """Each variant and figure that the approved runs give."""
        pools = self._present([]).pools if self.base else ()
        return {(pool.variant, name) for pool in pools for name in pool.result.figures}

    def holder_of(self, entry: Entry) -> Publication | None:
        """The version in which the same was entered before, unless something has undone that."""
        if self.base is None:
            return None
        stored = self.configuration.entries.filter(figure=entry.figure).select_related("issue")
        stored = stored.filter(issue=entry.issue) if entry.issue else stored.filter(replaced_by=None)
        twin = next((each for each in stored.reverse() if each.is_rival_of(entry)), None)
        if twin is None or twin.is_withdrawn or entries.successor(twin).is_withdrawn:
            return None
        adds_more = any(
            getattr(entry, name) and getattr(entry, name) != getattr(twin, name)
            for name in ("source", "dated", "explanation")
        )
        if twin.claim != entry.claim or adds_more:
            return None
        return Publication.objects.standing().filter(entries=twin).order_by("pk").first()

    def publish(self, new: Sequence[Entry], issue: Issue | None, note: str) -> None:
        if self.has_no_figures and self.configuration.runs.filter(state=Run.State.APPROVED).exists():
            # Or figures that the withdrawn version corrected would return, with nobody looking at them.
            raise ValidationError("Its newest version is withdrawn. Publish the next from its runs first.")
        is_earlier = self.is_earlier(issue)
        entries.put_in_place(self.configuration, new)
        if any(entry.replaced_by for entry in new) and not is_earlier:
            raise ValidationError(
                "A figure that appeared later stands. Give this one's issue, or leave out its issue and "
                "date to correct the later one."
            )
        if issue and is_earlier:
            self._publish_earlier(new, issue, note)
        else:
            self._publish_present(issue, note)

    def finish(self) -> list[Step]:
        """The versions that it made, which are yet to be announced."""
        shown = list(versions.entries_in_force(self.configuration)) if self.earlier else []
        if shown and not versions.say_the_same(self.earlier[-1].publication.snapshot, self._present(shown)):
            numbers = [str(issue.number) for step in self.earlier if (issue := step.publication.issue)]
            which = f"issue {numbers[0]}" if len(numbers) == 1 else f"issues {', '.join(numbers)}"
            note = f"The present figures, after those of {which} were added."
            self._publish_present(self.base.issue if self.base else None, note)
        return self.steps

    def _publish_earlier(self, new: Sequence[Entry], issue: Issue, note: str) -> None:
        base = self._standing().filter(issue=issue).order_by("number").last()
        own = self.configuration.entries.select_related("issue")
        of_issue = list(own.filter(issue=issue))
        held = [
            entry
            for entry in (own.filter(publications=base, is_withdrawn=False) if base else ())
            if not any(each.pk > entry.pk and each.is_rival_of(entry) for each in of_issue)
        ]
        shown = [*held, *new]
        entries.check_together(shown)
        runs = self.configuration.runs.filter(pk__in=base.runs.all() if base else [])
        snapshot = versions.restated(self.configuration, base, runs=runs, entries=shown)
        made = self._freeze(snapshot, shown, issue, note)
        self.earlier.append(Step(made, base))
        self.steps.append(self.earlier[-1])

    def _publish_present(self, issue: Issue | None, note: str) -> None:
        shown = list(versions.entries_in_force(self.configuration))
        snapshot = self._present(shown)
        if snapshot.measured_disagreements and not snapshot.runs_explanation:
            raise ValidationError("Its approved runs now disagree. Proof its next version first.")
        made = self._freeze(snapshot, shown, issue, note)
        self.steps.append(Step(made, self.last))
        self.last, self.base, self.earlier = made, made, []

    def _present(self, shown: Sequence[Entry]) -> Snapshot:
        entries.check_together(shown)
        return versions.restated(self.configuration, self.base, entries=shown)

    def _freeze(
        self, snapshot: Snapshot, shown: Sequence[Entry], issue: Issue | None, note: str
    ) -> Publication:
        return publications.freeze(
            self.configuration,
            snapshot,
            editor=self.editor,
            issue=issue,
            note=note,
            entries=shown,
            announces=False,
        )

    def _standing(self) -> QuerySet[Publication]:
        return Publication.objects.standing().filter(configuration=self.configuration)
