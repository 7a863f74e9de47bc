"""Publish figures that have no video, as entered by an editor. All of them, or none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import UTC, date, datetime, time

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.access import check_editor
from accounts.models import User
from accounts.names import fold
from accounts.services.site_lock import lock_site
from measurements.models import Configuration, Issue, Publication
from measurements.services import issues, publications, versions
from measurements.services.catalogue import Conditions, find_or_add_configuration, variant_in
from measurements.services.entered import with_entries
from measurements.services.spreadsheet.rows import Row, RowFault, read_rows
from measurements.services.spreadsheet.sheet import Sheet
from measurements.snapshot.values import EnteredFigure


@dataclass(frozen=True)
class Batch:
    """Unless they were kept, the publications exist only here."""

    publications: tuple[Publication, ...]
    faults: tuple[RowFault, ...]
    kept: bool

    @property
    def fingerprint(self) -> str:
        return publications.fingerprint(*(publication.snapshot for publication in self.publications))


class _RowError(Exception):
    def __init__(self, row: Row, column: str, message: str) -> None:
        self.fault = RowFault(row.number, column, message)


@transaction.atomic
def enter(
    *,
    sheet: Sheet,
    editor: User,
    day_first: bool | None = None,
    preview: bool = False,
    shown: str | None = None,
) -> Batch:
    """One publication for each configuration and issue. `shown` is the fingerprint of a preview."""
    check_editor(editor)
    rows, faults = read_rows(sheet, day_first)
    lock_site()
    groups: dict[tuple[Configuration, Issue | None], list[Row]] = defaultdict(list)
    # Oldest first, so that a figure measured twice ends on its later value.
    for row in sorted(rows, key=lambda row: (row.issue is None, row.issue or 0, row.dated is None)):
        try:
            groups[_configuration(row), _issue(row, editor)].append(row)
        except _RowError as refused:
            faults.append(refused.fault)
    made = []
    for (configuration, issue), group in groups.items():
        try:
            made.append(_publish(configuration, issue, group, editor))
        except _RowError as refused:
            faults.append(refused.fault)
    batch = Batch(tuple(made), tuple(sorted(faults, key=lambda fault: fault.row)), not (faults or preview))
    if not faults and shown is not None and shown != batch.fingerprint:
        raise ValidationError("The figures changed after the preview. Check them again.")
    if not batch.kept:
        transaction.set_rollback(True)
    return batch


def _configuration(row: Row) -> Configuration:
    conditions = Conditions(**{field.name: row.text[field.name] for field in fields(Conditions)})
    try:
        return find_or_add_configuration(title=row.text["game"], game_fps=row.game_fps, conditions=conditions)
    except ValidationError as error:
        raise _RowError(row, "", " ".join(error.messages)) from error


def _issue(row: Row, editor: User) -> Issue | None:
    if row.issue is not None and (known := Issue.objects.filter(number=row.issue).first()):
        return known
    if row.dated and not date(1900, 1, 1) <= row.dated <= timezone.now().date():
        raise _RowError(row, "date", f"{row.dated} is not in the past. Plan a coming issue under Issues.")
    if row.issue is None:
        return None
    if row.dated is None:
        raise _RowError(
            row, "date", f"Issue {row.issue} is new to this site. Give the date when it came out."
        )
    return issues.add_issue(
        editor=editor, number=row.issue, release_at=datetime.combine(row.dated, time(), UTC)
    )


def _publish(
    configuration: Configuration, issue: Issue | None, rows: Sequence[Row], editor: User
) -> Publication:
    last = versions.last_standing(configuration)
    before = last.snapshot if last else versions.describe(configuration)
    if any(pool.runs for pool in before.pools) and last != publications.newest_publication(configuration):
        # Or figures that the withdrawn version corrected would return, with nobody looking at them.
        raise _RowError(rows[0], "", "Its newest version is withdrawn. Publish the next from its runs first.")
    measured = {pool.variant: pool.result.figures.keys() - pool.entered_figures for pool in before.pools}
    entries: dict[str, list[EnteredFigure]] = defaultdict(list)
    given: dict[tuple[str, str], int] = {}
    for row in rows:
        try:
            variant = variant_in(configuration, row.text["variant"], [*measured, *entries])
        except ValidationError as error:
            raise _RowError(row, "variant", " ".join(error.messages)) from error
        for entry in row.entries:
            if entry.figure in measured.get(variant, ()):
                raise _RowError(row, entry.figure, "This is already measured from video, and that stands.")
            if (other := given.setdefault((variant, entry.figure), row.number)) != row.number:
                raise _RowError(
                    row, entry.figure, f"Row {other} gives this too, for the same game and issue."
                )
            entries[variant].append(replace(entry, by=str(editor)))
    _check_new(configuration, issue, last, entries, rows[0])

    said = " ".join(dict.fromkeys(row.text["explanation"] for row in rows)).strip()
    snapshot = replace(with_entries(before, entries), explanation=said or before.explanation)
    differing = (
        row
        for row in rows
        for pool in snapshot.pools
        for entry in row.entries
        if len(set(entry.trials)) > 1 and fold(pool.variant) == fold(row.text["variant"])
        if pool.result.figures[entry.figure].status == "disagree"
    )
    if not said and (odd := next(differing, None)):
        raise _RowError(odd, "explanation", "Its trials disagree. Explain to readers what that shows.")
    try:
        return publications.freeze(
            configuration,
            snapshot,
            editor=editor,
            issue=issue,
            self_approved=bool(last and last.self_approved),
        )
    except ValidationError as error:
        raise _RowError(rows[0], "", " ".join(error.messages)) from error


def _check_new(
    configuration: Configuration,
    issue: Issue | None,
    last: Publication | None,
    entries: dict[str, list[EnteredFigure]],
    row: Row,
) -> None:
    """A file imported twice must not make every version twice."""
    earlier_ones = Publication.objects.standing().filter(configuration=configuration, issue=issue)
    earlier = earlier_ones.order_by("number").last() if issue else last
    if earlier:
        held = {(pool.variant, replace(e, by="")) for pool in earlier.snapshot.pools for e in pool.entered}
        if {(variant, replace(e, by="")) for variant in entries for e in entries[variant]} <= held:
            raise _RowError(
                row, "", f"These figures are already in version {earlier.number}. Remove the row."
            )
