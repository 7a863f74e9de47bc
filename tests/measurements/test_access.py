"""Every route of the app, as every kind of visitor."""

import pytest
from django.db import transaction
from django.urls import reverse

from measurements import urls
from measurements.api import urls as api_urls
from measurements.engine import serial
from measurements.engine.results import LedgeStill
from measurements.engine.setup import ButtonMark, CharacterMark, Setup
from measurements.services import review
from tests.support.runs import jumps, measured

pytestmark = pytest.mark.django_db

EDITORS = {"editor"}
ITS_OWN = EDITORS | {"owner"}
SIGNED_IN = ITS_OWN | {"stranger"}
ANYONE = SIGNED_IN | {"reader"}

# A route's name: the method, its arguments, and who may.
ROUTES = {
    "home": ("get", "", ANYONE),
    "configuration": ("get", "configuration", ANYONE),
    "publication": ("get", "configuration version", ANYONE),
    "published-ledge": ("get", "configuration version published_run", ANYONE),
    "upload": ("get", "", SIGNED_IN),
    "runs": ("get", "", SIGNED_IN),
    "run": ("get", "run", ITS_OWN),
    "run-details": ("get", "run", ITS_OWN),
    "marks": ("get", "run", ITS_OWN),
    "run-setup": ("get", "run", ITS_OWN),
    "still": ("get", "run frame", ITS_OWN),
    "run-rate": ("post", "run", ITS_OWN),
    "run-flips": ("post", "run", ITS_OWN),
    "run-retry": ("post", "run", ITS_OWN),
    "run-delete": ("post", "run", ITS_OWN),
    "run-reject": ("post", "run", EDITORS),
    "queue": ("get", "", EDITORS),
    "approve": ("get", "configuration", EDITORS),
    "api-game-list": ("get", "", ANYONE),
    "api-game-detail": ("get", "game", ANYONE),
    "api-configuration-list": ("get", "", ANYONE),
    "api-configuration-detail": ("get", "configuration", ANYONE),
    "api-publication-list": ("get", "", ANYONE),
    "api-publication-detail": ("get", "publication", ANYONE),
    "api-publication-trials": ("get", "publication", ANYONE),
    "api-run-list": ("get", "", SIGNED_IN),
    "api-run-detail": ("get", "run", ITS_OWN),
    "api-run-put-setup": ("put", "run", ITS_OWN),
    "api-run-flips": ("put", "run", ITS_OWN),
}


def test_the_table_lists_every_route():
    assert {route.name for route in (*urls.urlpatterns, *api_urls.urlpatterns)} == set(ROUTES)


@pytest.mark.parametrize("visitor", sorted(ANYONE))
def test_who_may_use_each_route(client, contributor, editor, django_user_model, visitor):
    ledge = LedgeStill(0, ((9, 9), (9, 50)), None, 1.0)
    published = measured(contributor, jumps(1), protocol="coyote", ledge=ledge, stills_are_public=True)
    publication = review.approve(runs=[published], editor=editor)
    run = measured(contributor, jumps(1))
    screen, box = ((0, 0), (99, 0), (99, 99), (0, 99)), (9, 9, 9, 9)
    run.setup_data = serial.dump(Setup("jump", 60, screen, ButtonMark("travel", box), CharacterMark(0, box)))
    run.save()
    values = {
        "configuration": run.configuration_id,
        "frame": 0,
        "game": "leap",
        "publication": publication.pk,
        "published_run": published.pk,
        "run": run.pk,
        "version": 1,
    }
    users = {"owner": contributor, "editor": editor, "stranger": django_user_model.objects.create_user("eve")}
    if visitor in users:
        client.force_login(users[visitor])

    allowed = set()
    for name, (method, arguments, _) in ROUTES.items():
        with transaction.atomic():
            response = getattr(client, method)(reverse(name, args=[values[key] for key in arguments.split()]))
            transaction.set_rollback(True)
        if response.status_code not in (401, 403, 404) and "/login/" not in response.get("Location", ""):
            allowed.add(name)
    assert allowed == {name for name, (_, _, who) in ROUTES.items() if visitor in who}
