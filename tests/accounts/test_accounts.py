import re
import time

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.utils import timezone

from accounts.models import ApiToken, Invitation, User
from accounts.services import mail
from accounts.services.first_editor import first_editor_path
from accounts.services.tokens import issue_token
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

NEW = {"username": "ada", "email": "ada@example.org", "password1": PASSWORD, "password2": PASSWORD}


def test_the_first_editors_link_works_once(client):
    link = first_editor_path()
    assert client.post("/accounts/first-editor/guess/", NEW).status_code == 403
    assert "too short" in client.post(link, NEW | {"password1": "ab1", "password2": "ab1"}).text
    client.post(link, NEW)
    assert User.objects.get().is_administrator
    assert client.get("/review/").status_code == 200

    client.logout()
    assert first_editor_path() is None
    assert client.post(link, NEW | {"username": "eve"}).status_code == 403

    User.objects.update(role="contributor")
    assert client.post(link, NEW | {"username": "eve"}).status_code == 403
    assert first_editor_path() not in (None, link)
    assert client.get(link).status_code == 403


def test_someone_who_signed_up_first_keeps_that_account(client, contributor):
    client.force_login(contributor)
    client.post(first_editor_path())
    assert [(user.username, user.is_editor) for user in User.objects.all()] == [("contributor", True)]


def test_signing_up_makes_a_contributor_unless_it_is_closed(client, settings):
    client.post("/accounts/signup/", NEW | {"role": "editor"})
    client.logout()
    settings.SIGNUP_OPEN = False
    client.post("/accounts/signup/", NEW | {"username": "eve", "email": "eve@example.org"})
    assert list(User.objects.values_list("username", "role")) == [("ada", "contributor")]


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(client, contributor):
    client.force_login(contributor)
    page = client.post("/accounts/profile/", {"action": "token", "token-name": "laptop"})
    secret = re.search(r"hangtime_[\w-]+", page.text)[0]
    assert secret not in client.get("/accounts/profile/").text
    assert secret not in str(ApiToken.objects.values().get())

    headers = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/v1/runs/", headers=headers).status_code == 200
    client.post(f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert "revoked" in client.get("/api/v1/runs/", headers=headers).json()["detail"]


def test_nobody_revokes_anothers_token(client, contributor, editor):
    issue_token(user=contributor, name="laptop")
    client.force_login(editor)
    assert client.post(f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/").status_code == 404


def test_only_an_administrator_appoints_editors(client, contributor, editor, administrator):
    path = f"/admin/accounts/user/{contributor.pk}/change/"
    for user, role in ((editor, "contributor"), (administrator, "editor")):
        client.force_login(user)
        client.post(path, {"username": "contributor", "role": "editor", "is_active": "on"})
        contributor.refresh_from_db()
        assert contributor.role == role


def test_an_invitation_opens_a_closed_site_once_with_its_role(client, settings, administrator, mailoutbox):
    settings.SIGNUP_OPEN = False
    client.force_login(administrator)
    client.post("/accounts/invitations/", {"email": "ada@example.org", "role": "editor"})
    mail.send_due()
    link = re.search(r"/accounts/invited/\S+", mailoutbox[0].body)[0]
    assert link.split("/")[3] not in str(Invitation.objects.values().get())

    client.logout()
    assert "by invitation" in client.get("/accounts/signup/").text
    assert 'value="ada@example.org"' in client.get(link, follow=True).text
    client.post("/accounts/signup/", NEW | {"name": "Ada L."})
    assert User.objects.values_list("name", "role").get(username="ada") == ("Ada L.", "editor")
    client.logout()
    assert client.get(link).status_code == 403


def test_an_editor_invites_only_contributors_and_the_link_expires(client, editor):
    client.force_login(editor)
    asked = {"email": "eve@example.org", "role": "administrator"}
    assert client.post("/api/v1/review/invitations/", asked, "application/json").status_code == 400
    link = re.search(r"/accounts/invited/[\w-]+/", client.post("/accounts/invitations/", asked).text)[0]
    assert Invitation.objects.get().role == "contributor"
    client.logout()
    Invitation.objects.update(expires_at=timezone.now())
    assert client.get(link).status_code == 403


def test_a_forgotten_password_is_reset_by_email(client, mailoutbox):
    client.post("/accounts/signup/", NEW)
    client.logout()
    client.post("/accounts/password/reset/", {"email": "ADA@example.org"})
    mail.send_due()
    form = client.get(re.search(r"/accounts/password/reset/key/\S+", mailoutbox[-1].body)[0]).url
    client.post(form, {"password1": "another long phrase", "password2": "another long phrase"})
    assert User.objects.get().check_password("another long phrase")


def test_a_second_factor_is_asked_for_once_it_is_set_up(client):
    def code(ahead):
        return {"code": format_hotp_value(hotp_value(secret, int(time.time()) // 30 + ahead))}

    client.post("/accounts/signup/", NEW)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", code(0))
    client.logout()

    challenge = client.post("/accounts/login/", {"login": "ada", "password": PASSWORD}).url
    assert client.get("/runs/").status_code == 302
    client.post(challenge, code(1))
    assert client.get("/runs/").status_code == 200


def test_the_profile_page_changes_the_name_that_is_credited(client, contributor):
    client.force_login(contributor)
    client.post("/accounts/profile/", {"action": "name", "name": "A. Jumper"})
    assert client.get("/api/v1/account/").json()["name"] == "A. Jumper"


def test_the_invitations_page_has_its_form(client, editor):
    client.force_login(editor)
    assert 'name="email"' in client.get("/accounts/invitations/").text
