import re

import pytest

from accounts.first_editor import first_editor_path
from accounts.models import ApiToken, User
from accounts.tokens import issue_token
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

NEW = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}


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


def test_someone_who_signed_up_first_keeps_that_account(client, contributor):
    client.force_login(contributor)
    client.post(first_editor_path())
    assert [(user.username, user.is_editor) for user in User.objects.all()] == [("contributor", True)]


def test_signing_up_makes_a_contributor_unless_it_is_closed(client, settings):
    client.post("/accounts/signup/", NEW | {"role": "editor"})
    client.logout()
    settings.SIGNUP_OPEN = False
    client.post("/accounts/signup/", NEW | {"username": "eve"})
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
