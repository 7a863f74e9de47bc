"""Publish a sheet of figures that have no video, as entered by an editor. All of them, or none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from datetime import UTC, date, datetime, time

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.access import check_editor
from accounts.models import User
from accounts.services.site_lock import lock_site
from measurements.models import Configuration, Entry, Game, Issue, Publication
from measurements.services import issues, publications
from measurements.services.catalogue import Conditions, variant_in
from measurements.services.duplicates import look_alikes
from measurements.services.entered import disagrees
from measurements.services.entering import Entering
from measurements.services.naming import editors_configuration
from measurements.services.publications import Step
from measurements.services.spreadsheet.rows import Row, RowFault, read_rows
from measurements.services.spreadsheet.sheet import Sheet
from measurements.snapshot.values import WINDOWS, EnteredFigure
from publishing.text import long_date

HOW_COUNTED = "Say how its windows were counted: by hand, or corrected for delay."


@dataclass
class Batch:
    """Unless they were kept, the publications exist only here."""

    steps: list[Step] = field(default_factory=list)
    faults: tuple[RowFault, ...] = ()
    skipped: list[RowFault] = field(default_factory=list)  # rows that are published already
    look_alikes: dict[str, list[str]] = field(default_factory=dict)  # titles, by that of a new game
    kept: bool = False

    @property
    def publications(self) -> list[Publication]:
        return [step.publication for step in self.steps]

    @property
    def fingerprint(self) -> str:
        return publications.fingerprint_of(self.steps)

    @property
    def is_repeat(self) -> bool:
        return bool(self.skipped) and self.faults == tuple(self.skipped)


class _RowError(Exception):
    def __init__(self, row: Row, column: str, message: str) -> None:
        self.fault = RowFault(row.number, column, message)


@transaction.atomic
def enter(
    *,
    sheet: Sheet,
    editor: User,
    counted: str = Entry.Counted.NOT_STATED,
    day_first: bool | None = None,
    preview: bool = False,
    shown: str | None = None,
) -> Batch:
    """One publication for each configuration and issue. `shown` is the fingerprint of a preview.

    `counted` is for the rows that do not say. If it is empty, a row with a window must.
    """
    check_editor(editor)
    rows, faults = read_rows(sheet, day_first)
    lock_site()
    known_games = set(Game.objects.at_the_desk().values_list("pk", flat=True))
    groups: dict[Configuration, dict[Issue | None, list[Row]]] = defaultdict(lambda: defaultdict(list))
    dating: dict[int, Row] = {}
    # Oldest first, so that each version holds the earlier ones' figures. A whole date before a month.
    for row in sorted(rows, key=lambda row: (row.issue is None, row.issue or 0, not row.dated, row.is_month)):
        with _noting(faults, row):
            issue = _issue(row, editor, dating)
            groups[_configuration(row)][issue].append(row)

    batch = Batch()
    for configuration, by_issue in groups.items():
        entering = Entering(configuration, editor)
        for issue, group in by_issue.items():
            with _noting(faults, group[0]), transaction.atomic():
                batch.skipped += _publish(entering, issue, group, counted)
        with _noting(faults, next(iter(by_issue.values()))[0]):
            batch.steps += entering.finish()
    batch.skipped.sort(key=lambda fault: fault.row)
    batch.faults = tuple(sorted(faults or ([] if batch.steps else batch.skipped), key=lambda f: f.row))
    if preview:
        batch.look_alikes = look_alikes({each.game for each in groups if each.game_id not in known_games})
    if not batch.faults and shown is not None and shown != batch.fingerprint:
        raise ValidationError("The figures changed after the preview. Check them again.")
    batch.kept = not (batch.faults or preview)
    if batch.kept:
        publications.announce(batch.publications)
    else:
        transaction.set_rollback(True)
    return batch


@contextmanager
def _noting(faults: list[RowFault], row: Row) -> Iterator[None]:
    try:
        yield
    except _RowError as refused:
        faults.append(refused.fault)
    except ValidationError as error:
        column = "variant" if "variant" in getattr(error, "error_dict", ()) else ""
        faults.append(RowFault(row.number, column, " ".join(error.messages)))


def _configuration(row: Row) -> Configuration:
    conditions = Conditions(**{each.name: row.text[each.name] for each in fields(Conditions)})
    return editors_configuration(title=row.text["game"], game_fps=row.game_fps, conditions=conditions)


def _issue(row: Row, editor: User, dating: dict[int, Row]) -> Issue | None:
    """`dating` has the row that gave each new issue its date."""
    if row.issue is not None and (known := Issue.objects.filter(number=row.issue).first()):
        _check_date(row, known, dating.get(row.issue))
        return known
    if row.dated and not date(1900, 1, 1) <= row.dated <= timezone.now().date():
        raise _RowError(row, "date", f"{row.dated} is not in the past. Plan a coming issue under Issues.")
    if row.issue is None:
        return None
    if row.dated is None:
        raise _RowError(
            row, "date", f"Issue {row.issue} is new to this site. Give the date when it came out."
        )
    dating[row.issue] = row
    return issues.add_issue(
        editor=editor, number=row.issue, release_at=datetime.combine(row.dated, time(), UTC)
    )


def _check_date(row: Row, issue: Issue, first: Row | None) -> None:
    if not (row.dated and issue.release_at) or row.dated == (day := issue.release_at.date()):
        return
    # An issue that came with a month alone is stored as its first day.
    is_month = first.is_month if first else issue.entries.filter(is_month=True, dated=day).exists()
    if (row.is_month or is_month) and row.dated.replace(day=1) == day.replace(day=1):
        return
    if first:
        said = f"Row {first.number} dates issue {issue.number} {long_date(day)}. An issue has one date."
    else:
        said = f"Issue {issue.number} is dated {long_date(day)} on this site. Correct this row or the issue."
    raise _RowError(row, "date", said)


def _publish(entering: Entering, issue: Issue | None, rows: Sequence[Row], counted: str) -> list[RowFault]:
    """Returns the rows that are published already: importing a file twice must make nothing twice."""
    measured = set() if entering.is_earlier(issue) else entering.measured()
    given: list[tuple[Row, Entry]] = []
    variants = [*entering.configuration.entries.values_list("variant", flat=True)]
    for row in rows:
        variants.append(variant_in(entering.configuration, row.text["variant"], variants))
        for typed in row.entries:
            entry = _entry(entering, row, typed, issue, variants[-1], counted)
            if (entry.variant, entry.figure) in measured:
                raise _RowError(row, entry.figure, "This is already measured from video, and that stands.")
            if other := next(
                (each for each, rival in given if each != row and rival.is_rival_of(entry)), None
            ):
                raise _RowError(
                    row, entry.figure, f"Row {other.number} gives this too, for the same game and issue."
                )
            given.append((row, entry))

    holders = [entering.holder_of(entry) for _, entry in given]
    if all(holders) and not entering.has_no_figures:
        number = max(holder.number for holder in holders if holder)
        return [RowFault(row.number, "", f"These figures are already in version {number}.") for row in rows]
    new = [entry for (_, entry), holder in zip(given, holders, strict=True) if not holder]
    # What explains no disagreement is still the editor's word to readers.
    used = {entry.explanation for _, entry in given}
    notes = dict.fromkeys(row.text["explanation"] for row in rows if row.text["explanation"] not in used)
    entering.publish(new, issue, " ".join(notes))
    return []


def _entry(
    entering: Entering, row: Row, typed: EnteredFigure, issue: Issue | None, variant: str, counted: str
) -> Entry:
    if disagrees(typed) and not row.text["explanation"]:
        raise _RowError(row, "explanation", "Its trials disagree. Explain to readers what that shows.")
    if typed.figure in WINDOWS and not (row.counted or counted):
        raise _RowError(row, "counted", HOW_COUNTED)
    return Entry(
        configuration=entering.configuration,
        variant=variant,
        figure=typed.figure,
        part=typed.part,
        min=typed.min,
        max=typed.max,
        trials=list(typed.trials),
        discarded=typed.discarded,
        counted=(typed.figure in WINDOWS and (row.counted or counted)) or Entry.Counted.NOT_STATED,
        explanation=row.text["explanation"] if disagrees(typed) else "",
        issue=issue,
        dated=row.dated,
        is_month=row.is_month,
        source=typed.source,
        editor_name=str(entering.editor),
    )
