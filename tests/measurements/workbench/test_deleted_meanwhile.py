"""A run is deleted just before each query of a request in turn."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from measurements.models import Run
from measurements.services import corrections, runs
from tests.support.runs import jumps, measured

pytestmark = pytest.mark.django_db(transaction=True)

CHANGE = {"action": "leave_out", "trial": 2, "reason": "A tap."}
REQUESTS = {
    "viewer": lambda client, run: client.get(f"/runs/{run.pk}/viewer/"),
    "frame": lambda client, run: client.get(f"/runs/{run.pk}/frames/500.jpg"),
    "correction": lambda client, run: client.post(
        f"/runs/{run.pk}/corrections/", CHANGE | {"analysis": run.analysis.pk}
    ),
    "API": lambda client, run: client.post(f"/api/v1/runs/{run.pk}/corrections/", CHANGE, "application/json"),
}


def corrected(user):
    run = measured(user, jumps(2))
    corrections.leave_out(run=run, user=user, number=1, reason="A tap.")
    return Run.objects.select_related("analysis").get(pk=run.pk)


def delete(run):
    runs.delete_run(run=Run.objects.get(pk=run.pk))
    connection.close()


def statuses(client, user, ask, *, of_neighbour):
    for place in itertools.count():
        run = corrected(user)
        doomed, seen = corrected(user) if of_neighbour else run, itertools.count()

        def interfere(execute, sql, *rest, place=place, doomed=doomed, seen=seen):
            # Inside a transaction the deletion would wait for the lock.
            if not connection.in_atomic_block and "measurements_" in sql and next(seen) == place:
                with ThreadPoolExecutor() as threads:
                    threads.submit(delete, doomed).result()
            return execute(sql, *rest)

        with connection.execute_wrapper(interfere):
            yield ask(client, run).status_code
        if Run.objects.filter(pk=doomed.pk).exists():
            return
        if of_neighbour:
            runs.delete_run(run=run)


@pytest.mark.parametrize("name", REQUESTS)
def test_a_run_that_goes_during_a_request_is_not_found(client, contributor, name):
    client.force_login(contributor)
    found = set(statuses(client, contributor, REQUESTS[name], of_neighbour=False))
    assert found in ({200, 404}, {202, 404})


def test_a_pooled_run_that_goes_is_left_out(client, contributor):
    client.force_login(contributor)
    assert set(statuses(client, contributor, REQUESTS["viewer"], of_neighbour=True)) == {200}
