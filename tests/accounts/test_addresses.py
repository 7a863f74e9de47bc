"""Whose an email address is, and what it can do."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from accounts.services import mail, notices
from accounts.services.first_editor import first_editor_path
from accounts.services.tokens import issue_token
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

OLD, NEW = "ada@example.org", "new@example.org"
PASSWORDS = {"password1": "another long phrase", "password2": "another long phrase"}


def sign_up(username="ada", email=OLD, path="/accounts/signup/"):
    client = Client()
    fields = {"username": username, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client, client.post(path, fields)


def links(smtp, to, kind):
    """In the emails to this address that have come since the last look."""
    mail.send_due()
    texts = [each.get_content() for each in smtp.received if each["To"].lower() == to]
    smtp.received.clear()
    return re.findall(rf"/accounts/{kind}/\S+", "".join(texts))


def confirm(smtp, to):
    Client().post(links(smtp, to, "confirm-email")[-1])


def reset_links(smtp, to):
    Client().post("/accounts/password/reset/", {"email": to})
    return links(smtp, to, "password/reset/key")


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_an_address_stays_until_the_new_one_is_confirmed(smtp, is_confirmed):
    client, _ = sign_up()
    if is_confirmed:
        confirm(smtp, OLD)
    page = client.post("/accounts/email/", {"email": NEW, "action_add": ""}, follow=True)
    assert f"To change to {NEW}" in page.text
    [link] = links(smtp, NEW, "confirm-email")
    for action, email in (("action_primary", NEW), ("action_remove", OLD)):
        client.post("/accounts/email/", {"email": email, action: ""})
    assert User.objects.get().email == OLD
    assert (len(reset_links(smtp, OLD)), len(reset_links(smtp, NEW))) == (1, 0)

    client.post(link)
    assert User.objects.get().email == NEW
    assert (len(reset_links(smtp, OLD)), len(reset_links(smtp, NEW))) == (0, 1)


def test_a_change_can_be_cancelled(smtp):
    client, _ = sign_up()
    client.post("/accounts/email/", {"email": NEW, "action_add": ""})
    [link] = links(smtp, NEW, "confirm-email")
    client.post("/accounts/email/", {"email": NEW, "action_remove": ""})
    assert client.post(link).status_code == 404
    assert User.objects.get().email == OLD


def test_an_address_that_an_administrator_replaced_does_nothing(smtp, client, administrator):
    sign_up()
    confirm(smtp, OLD)
    [earlier] = reset_links(smtp, OLD)
    client.force_login(administrator)
    fields = {"username": "ada", "email": "New@example.org", "role": "contributor", "is_active": "on"}
    client.post(f"/admin/accounts/user/{User.objects.get(username='ada').pk}/change/", fields)
    assert len(links(smtp, NEW, "confirm-email")) == 1
    assert "Bad Token" in Client().get(earlier, follow=True).text
    assert (len(reset_links(smtp, OLD)), len(reset_links(smtp, NEW))) == (0, 1)
    assert Client().post("/accounts/login/", {"login": OLD, "password": PASSWORD}).status_code == 200


def test_only_a_confirmed_address_is_taken(smtp, client, editor):
    sign_up("squatter")
    [squatters] = links(smtp, OLD, "confirm-email")
    client.force_login(editor)
    assert "new-link" in client.post("/accounts/invitations/", {"email": OLD}).text
    owner, response = sign_up()
    assert response.status_code == 302
    cache.clear()  # one confirmation to an address in three minutes
    owner.post("/accounts/email/", {"email": OLD, "action_send": ""})
    confirm(smtp, OLD)

    Client().post(squatters)
    assert [each.user.username for each in EmailAddress.objects.filter(verified=True)] == ["ada"]
    assert len(reset_links(smtp, OLD)) == 1
    assert "already has an account" in sign_up("third")[1].text
    assert "already has an account" in client.post("/accounts/invitations/", {"email": OLD}).text
    assert "already has an account" in client.post("/accounts/email/", {"email": OLD, "action_add": ""}).text


@pytest.mark.parametrize("is_first_editor", [True, False])
def test_notices_are_emailed_once_a_new_address_is_confirmed(smtp, is_first_editor):
    def is_emailed():
        notices.notify(user=User.objects.get(), subject="News", body="", path="/accounts/profile/x")
        return bool(links(smtp, OLD, "profile"))

    client, _ = sign_up(path=first_editor_path() if is_first_editor else "/accounts/signup/")
    [link] = links(smtp, OLD, "confirm-email")
    assert "Confirm your address" in client.get("/accounts/profile/").text
    assert not is_emailed()
    client.post(link)
    assert is_emailed()


def test_with_no_mail_server_an_address_changes_at_once(no_mail_server):
    client, _ = sign_up()
    client.post("/accounts/email/", {"email": NEW, "action_add": ""})
    assert User.objects.values_list("email", "email_awaits_proof").get() == (NEW, False)


@pytest.mark.parametrize("revoke", [True, False])
@pytest.mark.parametrize("is_reset", [True, False])
def test_a_new_password_offers_to_revoke_tokens(smtp, editor, revoke, is_reset):
    client, _ = sign_up()
    secrets = [issue_token(user=user, name="laptop") for user in (User.objects.get(username="ada"), editor)]
    form = "/accounts/password/change/"
    if is_reset:
        client.logout()
        form = client.get(reset_links(smtp, OLD)[0]).url
    assert re.search(r'name="revoke_tokens"[^>]* checked', client.get(form).text)
    client.post(form, PASSWORDS | {"oldpassword": PASSWORD} | ({"revoke_tokens": "on"} if revoke else {}))
    assert User.objects.get(username="ada").check_password(PASSWORDS["password1"])
    replies = [Client().get("/api/v1/account/", headers={"Authorization": f"Bearer {s}"}) for s in secrets]
    assert [reply.status_code for reply in replies] == [401 if revoke else 200, 200]
