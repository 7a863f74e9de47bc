"""The outbox, against a real SMTP server."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from accounts.models import Mail
from accounts.services import mail, notices
from tests.accounts.mail_server import mail_server
from tests.support.pages import text_of
from tests.support.site import PASSWORD, Visitor, wait_until

NEW = {"username": "bo", "email": "bo@example.org", "password1": PASSWORD, "password2": PASSWORD}
CLAIM = re.compile(r"\b(have|was|is|email) sent\b|in the post", re.IGNORECASE)


def pages_that_mail(client, editor):
    client.force_login(editor)
    yield client.post("/accounts/invitations/", {"email": "cy@example.org"})
    yield client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""}, follow=True)
    client.logout()
    yield client.post("/accounts/password/reset/", {"email": "bo@example.org"}, follow=True)
    yield client.post("/accounts/signup/", NEW, follow=True)


def make_due(age=timedelta()):
    Mail.objects.update(due_at=F("due_at") - mail.RETRY_AFTER, created_at=F("created_at") - age)


def test_pages_only_queue_mail_and_say_so(client, editor, smtp):
    for page in map(text_of, pages_that_mail(client, editor)):
        assert "is queued" in page
        assert not CLAIM.search(page)
    assert not smtp.reached.is_set()
    for _ in range(2):
        mail.send_due()
    assert [each["To"][:2] for each in smtp.received] == ["cy", "ne", "bo", "bo"]
    assert set(Mail.objects.values_list("state", "body")) == {("sent", "")}


def test_with_no_mail_server_no_page_promises_an_email(client, editor, no_mail_server, capsys):
    pages = list(map(text_of, pages_that_mail(client, editor)))
    assert ["no mail server" in page for page in pages] == [True, True, True, False]
    assert not any("queued." in page or CLAIM.search(page) for page in pages)

    client.force_login(editor)
    reply = client.post("/api/v1/review/invitations/", {"email": "di@example.org"}, "application/json").json()
    mail.send_due()
    assert reply["emailed"] is False
    assert reply["link"] in capsys.readouterr().out
    assert {each["mail"] for each in client.get("/api/v1/review/invitations/").json()["results"]} == {
        "printed"
    }


def test_failing_mail_is_admitted_shown_to_administrators_and_sent_later(client, editor, administrator, smtp):
    smtp.refusal = "550 <b>relaying denied</b>"
    editor.email = "ed@example.org"
    notices.notify(user=editor, subject="Run 1\nBcc: eve@example.org", body="", path="/runs/1/")
    mail.send_due()
    client.force_login(administrator)
    assert "email is failing" in client.get("/runs/").text
    assert "answered: 550 &lt;b&gt;relaying denied" in client.get("/operations/").text
    for page in map(text_of, pages_that_mail(client, editor)):
        assert "mail is failing" in page
        assert "See why" not in page

    smtp.refusal = ""
    make_due()
    mail.send_due()
    assert (smtp.received[-1]["To"], smtp.received[-1]["Bcc"]) == ("ed@example.org", None)
    client.force_login(administrator)
    assert "No email is failing" in client.get("/operations/").text
    assert "See why" not in client.get("/runs/").text


def test_mail_is_given_up_with_its_secret_erased_and_then_forgotten(db, smtp):
    smtp.refusal = "550 no such user"
    mail.queue(to="bo@example.org", subject="Reset", body="a secret link")
    make_due(mail.GIVE_UP_AFTER)
    mail.send_due()
    assert Mail.objects.values_list("state", "body", "due_at").get() == ("failed", "", None)
    assert mail.is_failing()
    make_due(mail.FORGET_AFTER)
    mail.send_due()
    assert not Mail.objects.exists()


def test_one_bad_address_is_no_outage_once_other_mail_has_gone(db, smtp):
    for smtp.refusal in ("550 no such user", ""):
        mail.queue(to="bo@example.org", subject="Reset", body="")
        mail.send_due()
    smtp.refusal = "550 no such user"
    make_due()
    mail.send_due()
    assert (mail.troubled().count(), mail.is_failing()) == (1, False)


def test_mail_that_nothing_sends_counts_as_failing(db):
    mail.queue(to="bo@example.org", subject="Reset", body="")
    assert not mail.is_failing()
    make_due(mail.RETRY_AFTER)
    assert mail.is_failing()


@pytest.mark.parametrize("refusal", ["", "550 no"])
def test_the_api_says_emailed_only_of_what_the_server_took(client, editor, smtp, monkeypatch, refusal):
    smtp.refusal = refusal
    monkeypatch.setattr(mail.time, "sleep", lambda _: mail.send_due())  # a worker, while the request waits
    monkeypatch.setattr("accounts.api.views.MAIL_PATIENCE", 600)
    client.force_login(editor)
    reply = client.post("/api/v1/review/invitations/", {"email": "cy@example.org"}, "application/json")
    assert reply.json()["emailed"] == bool(smtp.received) == (not refusal)


def test_a_hanging_mail_server_holds_up_no_page_and_no_probe(new_site, tmp_path):
    # With no limit on the wait for the server, whatever waited for it would never finish.
    (tmp_path / "patient.py").write_text("from hangtime.settings import *\nEMAIL_TIMEOUT = None\n")
    (tmp_path / "rubbish.mp4").write_bytes(b"not a video")
    with mail_server() as smtp:
        smtp.answering.clear()
        site = new_site(EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}")
        site.environment["PYTHONPATH"] += f":{tmp_path}"
        site.environment["DJANGO_SETTINGS_MODULE"] = "patient"
        editor = site.start().first_editor()
        for number in range(6):  # more than the quick worker has slots
            editor.submit("/accounts/invitations/", email=f"{number}@example.org", role="contributor")
        Visitor(site).submit("/accounts/password/reset/", email="bo@example.org")
        wait_until(smtp.reached.is_set)
        assert editor.finished(editor.upload(tmp_path / "rubbish.mp4"))["state"] == "refused"
        assert smtp.received == []

        smtp.answering.set()
        wait_until(lambda: len(smtp.received) == 7)
