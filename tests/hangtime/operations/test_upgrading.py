"""Rows as release 0.1.0 left them, in the cases that its kept sites do not have."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from accounts.services import mail, notices
from measurements.models import Correction, FrameBlock, Game
from measurements.services import corrections, pooling, review
from tests.support.runs import drawn, jumps, measured, upload
from tests.support.site import PASSWORD

RELEASED = [("accounts", "0001_initial"), ("measurements", "0003_run_trace")]


@pytest.mark.django_db(transaction=True)
def test_what_the_last_release_stored_means_the_same(client, contributor, editor, mailoutbox):
    run = drawn(measured(contributor, jumps(1)), range(800, 808))
    publication = review.approve(runs=[run], editor=editor)
    password, executor = contributor.password, MigrationExecutor(connection)
    try:
        executor.migrate(RELEASED)
        then = executor.loader.project_state(RELEASED).apps

        def add(model, **values):
            return then.get_model(model).objects.create(**values)

        old = add(
            "accounts.User", username="Émile", name="a\u202eb", email="E@example.org", password=password
        )
        add("accounts.User", username="émile", name="\u202e" + "x" * 149, password=password)
        add("accounts.Notice", user=old, subject="Unsent", path="/runs/", email_due_at=run.created_at)
        add("accounts.Notice", user=old, subject="Sent", path="/runs/")
        EmailAddress.objects.create(user_id=old.pk, email="replaced@example.org", primary=True)
        for slug, title in enumerate(("Straße", "STRASSE")):
            game = add("measurements.Game", title=title, slug=slug)
            copy = then.get_model("measurements.Run").objects.get(pk=run.pk)
            copy.pk, copy.state, copy.sha256 = None, "refused", str(slug)
            copy.configuration = add("measurements.Configuration", game=game, platform="PC", game_fps=60)
            copy.save()
        steps = [("add", 500), ("add", 900), ("add", 1300), ("remove", 500), ("remove", 900), ("add", 500)]
        for place, (action, frame) in enumerate(steps):
            values = {"event": "input", "value": frame} if action == "add" else {}
            at = publication.published_at + timedelta(seconds=place - 1.5)
            fields = {"kind": "jump", "author_name": "Ada", "anchor": frame, "created_at": at}
            add("measurements.Correction", run_id=run.pk, action=action, **fields, **values)
    finally:
        call_command("migrate", verbosity=0)

    def numbered():
        return {trial.number: trial.measured.input for trial in pooling.replayed(run).trials}

    assert (
        list(Correction.objects.values_list("published_in", flat=True)) == [publication.pk] * 2 + [None] * 4
    )
    assert numbered() == {1: 20, 2: 500, 3: 1300}
    corrections.remove_trial(run=run, user=editor, number=2)
    corrections.add_trial(run=run, user=editor, kind="jump", frame=900)
    assert numbered() == {1: 20, 3: 1300, 4: 900}

    assert FrameBlock.objects.get().size == FrameBlock.objects.get().pictures.size
    for title in ("Straße", "STRASSE"):
        assert upload(editor, game=title).configuration.game.title == title
    assert Game.objects.count() == 3

    for username, name in (("Émile", "\u2068a\u202eb\u202c\u2069"), ("émile", "x" * 149)):
        client.logout()
        client.post("/accounts/login/", {"login": username, "password": PASSWORD})
        assert client.get("/api/v1/account/").json()["name"] == name
    assert not EmailAddress.objects.exists()
    notices.notify(user=User.objects.get(pk=old.pk), subject="Later", body="", path="/runs/")
    mail.send_due()
    assert [each.subject for each in mailoutbox] == ["[Hangtime] Unsent", "[Hangtime] Later"]
