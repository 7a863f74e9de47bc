"""Changes made at once. `bin/test --services` runs these on PostgreSQL, where rows have their own locks."""

import itertools
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection, transaction

from accounts.models import User
from accounts.services import roles
from accounts.services.first_editor import appoint_first_editor, first_editor_path
from measurements.models import Configuration, Issue, Run
from measurements.services import corrections, frames, issues, review, runs
from measurements.services.catalogue import Conditions
from measurements.services.details import RunDetails
from measurements.services.naming import describe_game
from tests.support.runs import entered, jumps, measured, upload
from tests.support.site import PATIENCE, ROOT, wait_until

pytestmark = pytest.mark.django_db(transaction=True)

LOCKS = re.compile(r"^(BEGIN IMMEDIATE|INSERT|UPDATE|DELETE)|FOR (NO KEY )?UPDATE|advisory_xact_lock")


def race(first, second):
    """Stop `first` after its first lock, until `second` has finished or waits for it. Gives both outcomes."""
    is_holding, has_begun, may_go_on = threading.Event(), threading.Event(), threading.Event()

    def pause(execute, sql, *rest):
        result = execute(sql, *rest)
        if LOCKS.search(sql):
            is_holding.set()
            may_go_on.wait(PATIENCE)
        return result

    def announce(execute, sql, *rest):
        if sql.startswith("BEGIN"):
            has_begun.set()
        return execute(sql, *rest)

    def attempt(change, wrapper):
        try:
            with connection.execute_wrapper(wrapper):
                change()
        except (ValidationError, PermissionDenied):
            return "refused"
        finally:
            connection.close()
        return "done"

    def is_waiting():
        if connection.vendor == "sqlite":
            return has_begun.is_set()
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity "
                "WHERE datname = current_database() AND wait_event_type = 'Lock'"
            )
            return cursor.fetchone()

    with ThreadPoolExecutor() as threads:
        one = threads.submit(attempt, first, pause)
        try:
            assert is_holding.wait(PATIENCE)
            other = threads.submit(attempt, second, announce)
            wait_until(lambda: other.done() or is_waiting())
        finally:
            may_go_on.set()
        return one.result(), other.result()


def changes(game, contributor, editor):
    """On a configuration with run A approved for a coming issue, and run B waiting."""
    a, b = (measured(contributor, jumps(2), game=game) for _ in range(2))
    issue = issues.add_issue(editor=editor, number=a.pk)
    version = review.approve(runs=[a], editor=editor, issue=issue)
    elsewhere = RunDetails(game=game, conditions=Conditions("PC"), game_fps=60, protocol="jump")

    def fresh(run):
        return Run.objects.get(pk=run.pk)

    return {
        "approve B": lambda: review.approve(runs=[b], editor=editor, issue=issue),
        "withdraw A": lambda: review.withdraw(publication=version, editor=editor, notice="Wrong."),
        "correct A": lambda: corrections.leave_out(run=fresh(a), user=editor, number=1, reason="A tap."),
        "reject A": lambda: review.reject(run=fresh(a), editor=editor, reason="Blurred."),
        "view A": lambda: frames.request_frames(fresh(a), range(9), frames.Urgency.AWAITED),
        "move B": lambda: runs.change_details(run=fresh(b), details=elsewhere),
        "delete B": lambda: runs.delete_run(run=fresh(b)),
        "upload": lambda: upload(contributor, game=game),
        "release": lambda: issues.release_now(issue=Issue.objects.get(pk=issue.pk), editor=editor),
        "enter": lambda: entered(editor, game=game, issue=issue.number, coyote=4),
        "rename": lambda: describe_game(game=a.configuration.game, editor=editor, title=f"{game}!"),
    }


RIVALS = ["withdraw A", "correct A", "reject A", "view A", "upload", "release", "enter", "rename"]


@pytest.mark.parametrize("names", [("approve B", name) for name in RIVALS] + [("withdraw A", "move B")])
def test_neither_of_two_changes_is_lost(contributor, editor, names):
    for game, order in zip(("One", "Two"), itertools.permutations(names), strict=True):
        offered = changes(game, contributor, editor)
        assert race(*(offered[name] for name in order)) == ("done", "done"), order


@pytest.mark.parametrize("rival", ["approve B", "delete B", "move B"])
def test_of_two_changes_that_clash_the_second_is_refused(contributor, editor, rival):
    offered = changes("One", contributor, editor)
    assert race(offered["approve B"], offered[rival]) == ("done", "refused")


def test_a_run_deleted_first_is_not_approved(contributor, editor):
    offered = changes("One", contributor, editor)
    assert race(offered["delete B"], offered["approve B"]) == ("done", "refused")


def test_uploads_of_a_new_game_share_one_configuration(contributor):
    outcomes = race(lambda: upload(contributor, game="Straße"), lambda: upload(contributor, game="STRASSE"))
    assert (outcomes, Configuration.objects.count()) == (("done", "done"), 1)


def test_one_of_two_becomes_the_first_editor():
    key = first_editor_path().split("/")[3]
    attempts = [lambda name=name: appoint_first_editor(user=User(username=name), key=key) for name in "ab"]
    assert race(*attempts) == ("done", "refused")


def test_two_administrators_cannot_demote_each_other():
    @transaction.atomic
    def demote(user):
        roles.check_an_administrator_stays([user.pk])
        User.objects.filter(pk=user.pk).update(role="editor")

    one, other = map(User.objects.create_superuser, "ab")
    assert race(lambda: demote(one), lambda: demote(other)) == ("done", "refused")


def test_rows_are_locked_in_one_module():
    paths = [
        path
        for package in ("accounts", "hangtime", "measurements")
        for path in (ROOT / package).rglob("*.py")
    ]
    locking = {path.name for path in paths if "select_for_update" in path.read_text()}
    assert locking - {"uploads.py"} == {"locks.py"}  # that one locks an account, and nothing after it
