"""Freeze a snapshot as a configuration's next version."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from measurements import engine
from measurements.models import Configuration, Entry, Issue, Publication, ReviewEntry, Run
from measurements.services import news
from measurements.services.signals import visibility_changed
from measurements.snapshot import formats
from measurements.snapshot.values import Snapshot


def fingerprint(*snapshots: Snapshot) -> str:
    return hashlib.sha256(msgspec.json.encode(snapshots, order="deterministic")).hexdigest()


@dataclass(frozen=True)
class Step:
    """A version, and the one from which its changes are shown."""

    publication: Publication
    last: Publication | None

    @property
    def before(self) -> Snapshot | None:
        return self.last.snapshot if self.last else None


def fingerprint_of(steps: Iterable[Step]) -> str:
    """With their numbers, so that a preview cannot be published over a later version."""
    versions = [(step.publication.number, fingerprint(step.publication.snapshot)) for step in steps]
    return hashlib.sha256(repr(versions).encode()).hexdigest()


def check_embargo(configuration: Configuration, issue: Issue | None) -> None:
    """Each version holds the earlier ones' figures, so none may overtake one that is waiting."""
    waiting = Publication.objects.embargoed().filter(configuration=configuration).exclude(issue=issue).first()
    if waiting:
        raise ValidationError(
            {
                "issue": f"Version {waiting.number} is waiting for issue {waiting.issue.number}, and a new "
                "version would give its figures away. Publish with that issue, or withdraw that version."
            }
        )


def freeze(
    configuration: Configuration,
    snapshot: Snapshot,
    *,
    editor: User | None,
    issue: Issue | None = None,
    note: str = "",
    own_runs: bool = False,
    entries: Iterable[Entry] | None = None,
    announces: bool = True,
) -> Publication:
    """Call in a transaction, with the site locked.

    `own_runs` is that the editor approves their own. `entries` are in `snapshot`, in place of those in force.
    Unless it `announces`, call `announce` before the transaction ends.
    """
    if issue:
        issue.refresh_from_db()
    check_embargo(configuration, issue)
    if snapshot.measured_disagreements and not snapshot.runs_explanation:
        raise ValidationError({"explanation": "Trials disagree. Explain to readers what that shows."})
    now = timezone.now()
    publication = Publication(
        configuration=configuration,
        number=(configuration.publications.aggregate(number=Max("number"))["number"] or 0) + 1,
        content=formats.encode(snapshot),
        issue=issue,
        engine_version=engine.VERSION,
        editor=editor,
        editor_name=str(editor or ""),
        self_approved=own_runs or _rests_on_self_approval(snapshot),
        note=note.strip(),
        published_at=now,
        released_at=None if issue and not issue.is_released else now,
    )
    publication.full_clean()
    publication.save()
    publication.runs.add(*(run.id for pool in snapshot.pools for run in pool.runs))
    shown = {(pool.variant, entry.figure, entry.part) for pool in snapshot.pools for entry in pool.entered}
    entries = Entry.objects.in_force().filter(configuration=configuration) if entries is None else entries
    publication.entries.add(*(entry for entry in entries if entry.key in shown))
    if announces:
        announce([publication])
    return publication


def announce(made: Iterable[Publication]) -> None:
    """Index those that are released, which is far quicker for many at once, and tell their contributors."""
    if released := [publication for publication in made if publication.is_released]:
        visibility_changed.send(Publication, publications=released)
    for publication in released:
        if any(pool.runs for pool in publication.snapshot.pools):
            news.tell_of_version(publication)


def _rests_on_self_approval(snapshot: Snapshot) -> bool:
    """A later version says so too, for as long as it holds a run that only its contributor approved."""
    pooled = [run.id for pool in snapshot.pools for run in pool.runs]
    approvals = ReviewEntry.objects.filter(
        run__in=pooled, run__state=Run.State.APPROVED, action=ReviewEntry.Action.APPROVED
    )
    latest = {approval.run_id: approval for approval in approvals.select_related("run", "publication")}
    return any(map(_is_own, latest.values()))


def _is_own(approval: ReviewEntry) -> bool:
    if approval.run.contributor_id:
        return approval.editor_id == approval.run.contributor_id
    # Both went with the account, if they were one person.
    is_flagged = bool(approval.publication and approval.publication.self_approved)
    return is_flagged and approval.editor_id is None and bool(approval.run.former_contributor)
