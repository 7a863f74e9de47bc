"""A form that is sent twice does its work once, and says so."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from accounts.models import ApiToken, Invitation, Mail
from tests.support.pages import text_of

pytestmark = pytest.mark.django_db

PROFILE, INVITATIONS = "/accounts/profile/", "/accounts/invitations/"
SECRET = re.compile(r"hangtime_[\w-]+|/accounts/invited/[\w-]+")
each_form = pytest.mark.parametrize(
    ("path", "answers", "model", "revoking"),
    [
        (PROFILE, {"action": "token", "token-name": "lap  top"}, ApiToken, "/accounts/tokens/{}/revoke/"),
        (INVITATIONS, {"email": "ada@example.org"}, Invitation, "/accounts/invitations/{}/revoke/"),
    ],
    ids=["token", "invitation"],
)


def filled_in(client, path, answers):
    return answers | dict(re.findall(r'name="(csrfmiddlewaretoken)" value="(\w+)"', client.get(path).text))


@each_form
def test_a_reload_or_the_same_answers_after_back_make_no_other(
    client, editor, path, answers, model, revoking
):
    client.force_login(editor)
    form = filled_in(client, path, answers)
    secret = SECRET.search(client.post(path, form).text)[0]
    for again in (form, filled_in(client, path, answers)):
        page = client.post(path, again, follow=True)
        assert re.search("so no other was made. .* cannot be shown again", text_of(page))
        assert not SECRET.search(page.text)
    assert (model.objects.count(), Mail.objects.count()) == (1, model is Invitation)
    assert secret[-20:] not in str([dict(client.session), model.objects.values().get()])


@each_form
def test_what_was_revoked_does_not_come_back_with_an_old_form(client, editor, path, answers, model, revoking):
    client.force_login(editor)
    form = filled_in(client, path, answers)
    client.post(path, form)
    revoke = revoking.format(model.objects.get().pk)
    assert "is revoked" in text_of(client.post(revoke, follow=True))
    assert "has already been revoked" in text_of(client.post(revoke, follow=True))

    assert "It has since been" in text_of(client.post(path, form, follow=True))
    assert not model.objects.exists()
    assert SECRET.search(client.post(path, filled_in(client, path, answers)).text)


@each_form
@pytest.mark.django_db(transaction=True)
def test_of_several_sent_at_once_one_is_made(client, editor, path, answers, model, revoking):
    def send(_):
        twin = Client()
        twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
        together.wait()
        try:
            return twin.post(path, form).status_code
        finally:
            connection.close()

    client.force_login(editor)
    form, together = filled_in(client, path, answers), Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(4))) == [200, 302, 302, 302]
    assert model.objects.count() == 1


def test_other_answers_in_the_same_form_are_new_work(client, editor):
    client.force_login(editor)
    form = filled_in(client, INVITATIONS, {})
    for name in ("ada", "bo"):
        client.post(INVITATIONS, form | {"email": f"{name}@example.org"})
        client.post(PROFILE, form | {"action": "token", "token-name": name})
    assert (Invitation.objects.count(), ApiToken.objects.count()) == (2, 2)


@pytest.mark.parametrize(
    ("mail", "words", "emails"), [("smtp", "already asked to change", 1), ("no_mail_server", "is already", 0)]
)
def test_an_address_is_changed_once(client, contributor, request, mail, words, emails):
    request.getfixturevalue(mail)
    client.force_login(contributor)
    for _ in range(2):
        page = client.post("/accounts/email/", {"email": "New@example.org", "action_add": ""}, follow=True)
    assert words in text_of(page)
    assert Mail.objects.count() == emails


def test_a_double_click_still_shows_the_token(live_server, page, sign_in, contributor):
    sign_in(page, contributor)
    page.goto(live_server.url + PROFILE)
    page.get_by_label("What the token is for").fill("laptop")
    page.evaluate("""() => {
        const button = document.querySelector("[value=token]");
        button.click();
        addEventListener("submit", event => sessionStorage.wasStopped = event.defaultPrevented);
        button.click();
    }""")
    assert SECRET.fullmatch(page.locator("#new-token").inner_text())
    assert page.evaluate("sessionStorage.wasStopped") == "true"

    page.reload()
    assert "so no other was made" in page.get_by_role("status").inner_text()
    assert ApiToken.objects.count() == 1
