"""Every route of the whole site, as every kind of visitor. A new route fails here until it is listed."""

import re
import uuid
from urllib.parse import urlsplit

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from django.core.files.base import ContentFile
from django.db import transaction
from django.test import RequestFactory
from django.urls import get_resolver, resolve

from accounts.models import Invitation, User
from accounts.services import invitations
from accounts.services.tokens import issue_token
from loops.models import Page
from measurements.engine import serial
from measurements.engine.results import LedgeStill
from measurements.engine.setup import ButtonMark, CharacterMark, Setup
from measurements.inspection.pictures import MultipleExposure
from measurements.models import Run
from measurements.services import exposures, issues, review, uploads
from tests.measurements.rig_check.attempts import checked
from tests.support.runs import jumps, measured

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

ADMINISTRATOR = {"administrator"}
EDITORS = ADMINISTRATOR | {"editor"}
OWNER = {"owner"}
OWNER_AND_EDITORS = OWNER | EDITORS
SIGNED_IN = OWNER_AND_EDITORS | {"stranger"}
ANYONE = SIGNED_IN | {"reader"}
NOBODY = set()

# Who may, and what: a path, after its method where that is not GET.
TABLE = [
    (
        ANYONE,
        """
        / /games/ /games/leap/ /compare/ /method/ /guide/ /check/ /issues/ /issues/1/ /feed.atom /robots.txt
        /sitemap.xml /sitemap-games.xml /collection/ /collection/package.zip /collection/citation.bib
        /measurements/{public}/ /measurements/{public}/figures.csv /measurements/{public}/v1/
        /measurements/{public}/v1/trials.csv /measurements/{public}/v1/stills/{ledge}-0.jpg
        /preview/{secret}/ /preview/{secret}/measurements/{coming}/v1/
        /preview/{secret}/measurements/{coming}/v1/stills/{coming_ledge}-0.jpg
        /typical/ /typical/air_time.svg /collection/games.csv /embed/font-400.woff2 HEAD:/issues/1/package.zip
        /measurements/{public}/charts/arc/ /measurements/{public}/v1/charts/arc/
        /compare/arc.svg?of={public} /compare/charts/arc/?of={public}
        HEAD:/preview/{secret}/package.zip /preview/{secret}/compare/?of={coming}
        /preview/{secret}/compare/arc.svg?of={coming} /preview/{secret}/compare/charts/arc/?of={coming}
        /preview/{secret}/measurements/{coming}/v1/arc.svg
        /preview/{secret}/measurements/{coming}/v1/charts/arc/
        /measurements/{public}/v1/stills/{pictured}-jump.jpg
        /preview/{secret}/measurements/{coming}/v1/stills/{coming_pictured}-jump.jpg
        /measurements/{public}/play/ /measurements/{public}/v1/play/ /measurements/play/games.json
        /measurements/play/jump.json?of={public} /preview/{secret}/measurements/{coming}/v1/play/
        /preview/{secret}/measurements/play/jump.json?of={coming}
        /preview/{secret}/measurements/play/games.json
        /embed.js /embed/?of={public} /embed/fragment/?of={public}
        /oembed/?url=http://testserver/measurements/{public}/

        /animation-loops/ /animation-loops/sections/timing-and-spacing/ /animation-loops/make/
        /animation-loops/make/print/ /animation-loops/make/print/phenakistiscope.svg
        /animation-loops/make/my-bounce-loop.svg /animation-loops/jumps/
        /animation-loops/jumps/{public}/v1/1/ /animation-loops/jumps/{public}/v1/1/print/
        /animation-loops/jumps/{public}/v1/1/print/phenakistiscope.svg
        /animation-loops/jumps/{public}/v1/1/citation.bib
        /animation-loops/embed.js /animation-loops/make/embed/ /animation-loops/bouncing-ball/embed/
        /animation-loops/jumps/{public}/v1/1/embed/
        /animation-loops/oembed.json?url=http://testserver/animation-loops/bouncing-ball/
        /animation-loops/bouncing-ball/ /animation-loops/bouncing-ball/print/
        /animation-loops/bouncing-ball/print/phenakistiscope.svg
        /animation-loops/bouncing-ball/bouncing-ball-loop.svg /animation-loops/bouncing-ball/pictures/{plate}

        /api/v1/ /api/v1/schema/ /api/v1/docs/ /api/v1/games/ /api/v1/games/leap/ /api/v1/configurations/
        /api/v1/configurations/{public}/ /api/v1/publications/ /api/v1/publications/{version}/
        /api/v1/figures/ /api/v1/trials/ /api/v1/findings/ /api/v1/issues/ /api/v1/issues/1/ /api/v1/changes/
        /api/v1/motion/
        /api/v1/loops/ /api/v1/loops/bouncing-ball/ /api/v1/loops/bouncing-ball/citation/
        /api/v1/loops/bouncing-ball/frames/ /api/v1/jump-loops/ /api/v1/jump-loops/jump-{public}-v1-1/
        /api/v1/jump-loops/jump-{public}-v1-1/citation/ /api/v1/jump-loops/jump-{public}-v1-1/frames/
        OPTIONS:/api/v1/uploads/

        /accounts/login/ /accounts/logout/ /accounts/signup/ /accounts/inactive/ /accounts/invited/{invited}/
        /accounts/confirm-email/ /accounts/confirm-email/guess/ /accounts/password/reset/
        /accounts/password/reset/done/ /accounts/password/reset/key/1-guess/
        /accounts/password/reset/key/done/
        """,
    ),
    (
        SIGNED_IN,
        """
        /upload/ /upload/games/?q=leap POST:/upload/ POST:/upload/begin/ /runs/
        POST:/check/draw/ POST:/check/log/ POST:/check/{check}/delete/
        /api/v1/runs/ POST:/api/v1/runs/ POST:/api/v1/uploads/ /api/v1/account/ PUT:/api/v1/account/
        /api/v1/account/notices/ POST:/api/v1/account/notices/read/ /api/v1/account/configurations/

        /accounts/profile/ /accounts/email/ /accounts/password/change/ /accounts/password/set/
        /accounts/reauthenticate/ /accounts/reauthenticate/code/ /accounts/reauthenticate/code/confirm/
        /accounts/login/code/confirm/ /accounts/2fa/ /accounts/2fa/authenticate/ /accounts/2fa/reauthenticate/
        /accounts/2fa/totp/activate/ /accounts/2fa/recovery-codes/generate/
        """,
    ),
    (
        OWNER,
        """
        /upload/{upload}/ POST:/upload/{upload}/discard/ POST:/accounts/tokens/{token}/revoke/
        /api/v1/uploads/{upload}/ HEAD:/api/v1/uploads/{upload}/ PATCH:/api/v1/uploads/{upload}/
        DELETE:/api/v1/uploads/{upload}/ /accounts/2fa/recovery-codes/ /accounts/2fa/recovery-codes/download/
        /runs/{run}/game/ /runs/{run}/game/progress/ POST:/runs/{run}/game/send/ /runs/{run}/compare/
        POST:/runs/{run}/count-in/ POST:/runs/{run}/game/buffer-only/
        POST:/check/{check}/ POST:/check/{check}/clip/ POST:/check/{check}/move-clip/ /runs/{clip}/
        /runs/{clip}/viewer/ /runs/{clip}/evidence/ /runs/{clip}/marks/ /runs/{clip}/frames/0.jpg
        """,
    ),
    (
        OWNER_AND_EDITORS,
        """
        /runs/{run}/ /runs/{run}/progress/ /runs/{run}/details/ POST:/runs/{run}/details/ /runs/{run}/marks/
        POST:/runs/{run}/marks/ /runs/{run}/setup.json /runs/{run}/viewer/ /runs/{run}/frames/0.jpg
        /runs/{run}/evidence/ /runs/{ledge}/frames/0.jpg POST:/runs/{run}/corrections/ POST:/runs/{run}/rate/
        POST:/runs/{run}/flips/ POST:/runs/{run}/cancel/ POST:/runs/{run}/retry/ POST:/runs/{run}/by-hand/
        POST:/runs/{run}/submit/ POST:/runs/{run}/delete/ POST:/runs/{run}/delete-video/
        POST:/runs/{run}/game/rates/ /runs/{run}/spelling/ POST:/runs/{run}/spelling/ /check/{check}/

        /api/v1/runs/{run}/ DELETE:/api/v1/runs/{run}/ PUT:/api/v1/runs/{run}/details/
        PUT:/api/v1/runs/{run}/setup/ PUT:/api/v1/runs/{run}/rate/ PUT:/api/v1/runs/{run}/flips/
        POST:/api/v1/runs/{run}/corrections/ POST:/api/v1/runs/{run}/cancel/ POST:/api/v1/runs/{run}/retry/
        POST:/api/v1/runs/{run}/by-hand/ POST:/api/v1/runs/{run}/submit/ DELETE:/api/v1/runs/{run}/video/
        /api/v1/runs/{run}/timeline/ /api/v1/runs/{run}/frames/0/ PUT:/api/v1/runs/{run}/spelling/
        """,
    ),
    (
        EDITORS,
        """
        /review/ /review/{public}/ POST:/review/{public}/ POST:/runs/{run}/ask-for-changes/
        POST:/runs/{run}/reject/ /review/publications/ /review/publications/{embargoed}/
        POST:/review/publications/{version}/ /review/issues/ POST:/review/issues/ /review/issues/2/
        POST:/review/issues/2/ /review/enter/ POST:/review/enter/ /review/import/ POST:/review/import/
        /review/import/headings.csv /accounts/invitations/ POST:/accounts/invitations/
        POST:/accounts/invitations/{invitation}/revoke/ /operations/reanalyses/ POST:/operations/reanalyses/
        /review/checks/ POST:/review/checks/{check}/camera/ /review/checks/{check}/case.zip

        /review/games/ /review/log/ /review/games/{game}/ POST:/review/games/{game}/
        POST:/review/games/{game}/differs/{other_game}/ /review/games/{game}/merge/
        /review/games/{game}/split/ /review/configurations/{public}/
        POST:/review/configurations/{public}/differs/{sibling}/ /review/configurations/{public}/change/
        /review/configurations/{public}/merge/ /review/configurations/{public}/move/
        /review/configurations/{public}/remove/

        /animation-loops/edit/ /animation-loops/edit/imprints/ /animation-loops/edit/new/ball/
        /animation-loops/edit/sections/new/ /animation-loops/edit/sections/{section}/
        /animation-loops/edit/{page}/ POST:/animation-loops/edit/{page}/withdraw/
        POST:/animation-loops/edit/{draft}/delete/ /animation-loops/draft/

        /api/v1/review/runs/ POST:/api/v1/review/runs/{run}/ask-for-changes/
        POST:/api/v1/review/runs/{run}/reject/ /api/v1/review/configurations/{public}/
        POST:/api/v1/review/configurations/{public}/ /api/v1/review/publications/
        /api/v1/review/publications/{embargoed}/ POST:/api/v1/review/publications/{version}/withdraw/
        /api/v1/review/issues/ POST:/api/v1/review/issues/ /api/v1/review/issues/2/
        PUT:/api/v1/review/issues/2/ POST:/api/v1/review/issues/2/release/
        POST:/api/v1/review/issues/2/new-preview-link/ POST:/api/v1/review/entries/
        /api/v1/review/invitations/ POST:/api/v1/review/invitations/
        DELETE:/api/v1/review/invitations/{invitation}/ DELETE:/api/v1/review/issues/2/

        /api/v1/review/catalogue/games/ /api/v1/review/catalogue/games/{game}/
        PATCH:/api/v1/review/catalogue/games/{game}/ POST:/api/v1/review/catalogue/games/{game}/merge/
        POST:/api/v1/review/catalogue/games/{game}/split/ POST:/api/v1/review/catalogue/games/{game}/differs/
        /api/v1/review/catalogue/configurations/ /api/v1/review/catalogue/configurations/{public}/
        PATCH:/api/v1/review/catalogue/configurations/{public}/
        POST:/api/v1/review/catalogue/configurations/{public}/merge/
        POST:/api/v1/review/catalogue/configurations/{public}/move/
        POST:/api/v1/review/catalogue/configurations/{public}/remove-entries/
        POST:/api/v1/review/catalogue/configurations/{public}/differs/
        /api/v1/review/catalogue/duplicates/ /api/v1/review/catalogue/log/
        """,
    ),
    (ADMINISTRATOR, "/operations/ /metrics /admin/ /admin/accounts/user/ /admin/measurements/game/"),
    (
        NOBODY,
        """
        /accounts/first-editor/guess/ /accounts/invited/guess/ /accounts/2fa/totp/deactivate/
        /preview/guess/ /issues/2/ /games/bound/ /measurements/{coming}/ /measurements/{coming}/v1/
        /measurements/{coming}/v1/stills/{coming_ledge}-0.jpg /animation-loops/jumps/{coming}/v1/1/
        /api/v1/publications/{embargoed}/ /api/v1/issues/2/ /issues/2/package.zip
        /measurements/{coming}/v1/arc.svg /measurements/{coming}/charts/arc/ /compare/arc.svg?of={coming}
        /measurements/{coming}/v1/stills/{coming_pictured}-jump.jpg
        /measurements/{coming}/v1/play/ /measurements/play/jump.json?of={coming}
        /measurements/{public}/play/?with={coming}
        /animation-loops/jumps/{coming}/v1/1/embed/ /animation-loops/draft/embed/
        /api/v1/runs/{clip}/ POST:/api/v1/runs/{clip}/submit/
        """,
    ),
]
ROWS = [(who, row) for who, rows in TABLE for row in rows.split()]


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def method_and_path(row, values):
    method, _, path = row.partition("/")
    return method.rstrip(":") or "GET", f"/{path}".format(**values)


def is_refused(response):
    to_sign_in = re.match(r"/(accounts|admin)/login/", response.get("Location", ""))
    return response.status_code in (401, 403, 404) or bool(to_sign_in)


@pytest.fixture
def values(contributor, editor):
    def publish(game, issue):
        ledge = LedgeStill(0, ((9, 9), (9, 50)), None, 1.0)
        coyote = measured(
            contributor, jumps(1), protocol="coyote", ledge=ledge, stills_are_public=True, game=game
        )
        jump, [first, *_] = measured(contributor, jumps(), stills_are_public=True, game=game), jumps()
        exposures.record(jump, [], MultipleExposure(first.rise, first.landing, 9, 2, 1, 1, b"picture"))
        publication = review.approve(runs=[coyote, jump], editor=editor, issue=issue)
        return coyote.pk, f"{jump.pk}-{first.rise}", publication

    out, coming = (issues.add_issue(editor=editor, number=number) for number in (1, 2))
    issues.release_now(issue=out, editor=editor)
    ledge, pictured, version = publish("Leap", out)
    coming_ledge, coming_pictured, embargoed = publish("Bound", coming)
    run = measured(contributor, jumps(1))
    screen, box = ((0, 0), (99, 0), (99, 99), (0, 99)), (9, 9, 9, 9)
    run.setup_data = serial.dump(Setup("jump", 60, screen, ButtonMark("travel", box), CharacterMark(0, box)))
    run.save()
    issue_token(user=contributor, name="laptop")
    RecoveryCodes.activate(contributor)
    details = {"configuration": run.configuration, "protocol": "jump"}
    page = Page.objects.get(slug="bouncing-ball")
    name = f"{uuid.uuid4().hex}.png"
    plate = page.plates.create(name="plate", file=ContentFile(b"picture", name), width=1, height=1)
    draft = page.section.pages.create(kind="ball", slug="draft", title="Draft", parameters=page.parameters)
    invitation, _ = invitations.invite(
        request=RequestFactory().get("/"), inviter=editor, email="new@example.org"
    )
    check = checked(contributor, may_export=True)
    return {
        "check": check.pk,
        "clip": check.clip_id,
        "coming": embargoed.configuration_id,
        "coming_ledge": coming_ledge,
        "coming_pictured": coming_pictured,
        "draft": draft.pk,
        "embargoed": embargoed.pk,
        "game": version.configuration.game_id,
        "invited": invitation.split("/")[-2],
        "invitation": Invitation.objects.get().pk,
        "ledge": ledge,
        "other_game": embargoed.configuration.game_id,
        "page": page.pk,
        "pictured": pictured,
        "plate": plate.file.name.removeprefix("loops/"),
        "public": version.configuration_id,
        "run": run.pk,
        "secret": coming.preview_token,
        "section": page.section_id,
        "sibling": measured(contributor, jumps(1), game="Leap", platform="Handheld").configuration_id,
        "token": contributor.tokens.get().pk,
        "upload": uploads.begin(contributor=contributor, length=9, file_name="a.mov", fields=details).pk,
        "version": version.pk,
    }


def test_the_table_lists_every_route(values):
    listed = {resolve(urlsplit(method_and_path(row, values)[1]).path).route.lstrip("^") for _, row in ROWS}
    unlisted = set(routes(get_resolver().url_patterns)) - listed
    assert {route for route in unlisted if not route.startswith("admin/")} == set()


def test_no_route_opens_a_private_run_to_an_administrator(client, values, administrator):
    Run.objects.filter(pk=values["run"]).update(is_private=True)
    client.force_login(administrator)
    rows = [method_and_path(row, values) for _, row in ROWS if "{run}" in row and "/review/" not in row]
    assert len(rows) > 30
    assert {client.generic(*row).status_code for row in rows} == {404}


def test_no_route_of_the_admin_opens_to_an_editor(client, editor):
    client.force_login(editor)
    admin = [route for route in routes(get_resolver().url_patterns) if route.startswith("admin/")]
    paths = {"/" + re.sub(r"\(\?P<.*\)|<[^>]*>", "1", route).rstrip("$") for route in admin}
    assert len(paths) > 20
    assert {path for path in paths if not is_refused(client.get(path))} <= {"/admin/logout/"}


@pytest.mark.parametrize("visitor", sorted(ANYONE))
def test_who_may_use_each_route(client, values, contributor, editor, administrator, visitor):
    users = {"owner": contributor, "editor": editor, "administrator": administrator}
    user = (users | {"stranger": User.objects.create_user("eve", password="eve's own")}).get(visitor)
    token = {"Authorization": f"Bearer {issue_token(user=user, name='tests')}"} if user else {}

    wrong = {}
    for who, row in ROWS:
        method, path = method_and_path(row, values)
        with transaction.atomic():
            client.cookies.clear()
            if user and not path.startswith("/api/"):
                client.force_login(user)
            headers = {"Tus-Resumable": "1.0.0"} | (token if path.startswith("/api/") else {})
            response = client.generic(method, path, headers=headers)
            transaction.set_rollback(True)
        if is_refused(response) == (visitor in who) or response.status_code in (405, 500):
            wrong[row] = response.status_code
    assert wrong == {}
