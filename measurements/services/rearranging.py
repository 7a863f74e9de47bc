"""What merges, moves and removals share: the versions that must follow them, and a preview of those."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.access import check_editor
from accounts.models import User
from accounts.services.site_lock import lock_site
from measurements.models import Configuration, Game, Publication
from measurements.services import entries, footage, publications, review, versions
from measurements.services.catalogue_log import log_change
from measurements.services.publications import Step


@dataclass
class Rearrangement:
    """Unless it was kept, its versions and withdrawals exist only here."""

    editor: User
    explanation: str = ""  # of why runs that are now pooled disagree
    is_preview: bool = False
    said: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    withdrawn: list[Publication] = field(default_factory=list)
    game: Game | None = None  # where things ended up
    configuration: Configuration | None = None

    @property
    def summary(self) -> str:
        return " ".join(self.said)

    @property
    def fingerprint(self) -> str:
        figures = publications.fingerprint_of(self.steps)
        withdrawn = [publication.pk for publication in self.withdrawn]
        return hashlib.sha256(f"{self.summary} {figures} {withdrawn}".encode()).hexdigest()

    def log(self, summary: str, *games: Game) -> None:
        self.said.append(log_change(self.editor, summary, *games))

    def republish(self, configuration: Configuration, note: str, base: Publication | None = None) -> None:
        """Its next version, if its figures have changed. If it has none left, its last is withdrawn."""
        last = versions.last_version(configuration)
        is_current = bool(last and not last.is_withdrawn)
        footage.check_approval(configuration, [])
        entries.check_together(versions.entries_in_force(configuration))
        base = base or versions.last_standing(configuration)
        snapshot = versions.restated(configuration, base, explanation=self.explanation)
        if not snapshot.pools:
            if last and is_current:
                review.withdraw(publication=last, editor=self.editor, notice=note)
                self.withdrawn.append(last)
        elif not (last and is_current and versions.say_the_same(last.snapshot, snapshot)):
            issue = last.issue if last and not last.is_released else None
            made = publications.freeze(configuration, snapshot, editor=self.editor, issue=issue, note=note)
            self.steps.append(Step(made, last))


@contextmanager
def rearranging(
    editor: User, *, explanation: str = "", preview: bool = False, shown: str | None = None
) -> Iterator[Rearrangement]:
    """All of it is done, or none. `shown` is the fingerprint of a preview."""
    check_editor(editor)
    with transaction.atomic():
        lock_site()
        yield (work := Rearrangement(editor, explanation, preview))
        if preview:
            transaction.set_rollback(True)
        elif shown is not None and shown != work.fingerprint:
            raise ValidationError("Something changed after the preview. Check it again.")


def check_no_embargo(*configurations: Configuration) -> None:
    waiting = Publication.objects.embargoed().filter(configuration__in=configurations).first()
    if waiting:
        raise ValidationError(
            f"Version {waiting.number} of {waiting.configuration} is waiting for issue "
            f"{waiting.issue.number}, and this would give its figures away. Wait for the release, or "
            "withdraw that version."
        )


def fresh(configuration: Configuration) -> Configuration:
    """As it stands under the lock."""
    found = Configuration.objects.select_related("game").filter(pk=configuration.pk).first()
    if found is None or found.merged_into_id:
        raise ValidationError("That configuration has just been merged or deleted. Look at the game again.")
    return found
