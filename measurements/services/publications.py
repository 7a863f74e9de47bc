"""Freeze a snapshot as a configuration's next version."""

import hashlib

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from measurements import engine
from measurements.models import Configuration, Issue, Publication
from measurements.services.signals import visibility_changed
from measurements.snapshot import formats
from measurements.snapshot.values import Snapshot


def fingerprint(*snapshots: Snapshot) -> str:
    return hashlib.sha256(msgspec.json.encode(snapshots, order="deterministic")).hexdigest()


def newest_publication(configuration: Configuration) -> Publication | None:
    return configuration.publications.select_related("withdrawal").order_by("number").last()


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
    self_approved: bool = False,
) -> Publication:
    """Call in a transaction, with the site locked."""
    if issue:
        issue.refresh_from_db()
    check_embargo(configuration, issue)
    if snapshot.disagrees and not snapshot.explanation:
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
        self_approved=self_approved,
        note=note.strip(),
        published_at=now,
        released_at=None if issue and not issue.is_released else now,
    )
    publication.full_clean()
    publication.save()
    publication.runs.set([run.id for pool in snapshot.pools for run in pool.runs])
    if publication.is_released:
        visibility_changed.send(Publication, publications=[publication])
    return publication
