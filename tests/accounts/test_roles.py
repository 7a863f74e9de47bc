"""When someone loses their role, is switched off or is deleted."""

import pytest

from accounts.models import User
from measurements.services import issues
from tests.support.pages import text_of

pytestmark = pytest.mark.django_db

USERS = "/admin/accounts/user/"


def change(client, user, **fields):
    given = {"username": user.username, "role": user.role, "is_active": "on"} | fields
    return client.post(f"{USERS}{user.pk}/change/", given, follow=True)


WAYS = {
    "demoted": lambda client, user: change(client, user, role="contributor"),
    "switched off": lambda client, user: change(client, user, is_active=""),
    "deleted": lambda client, user: client.post(f"{USERS}{user.pk}/delete/", {"post": "yes"}, follow=True),
    "deleted from the list": lambda client, user: client.post(
        USERS, {"action": "delete_selected", "_selected_action": user.pk, "post": "yes"}, follow=True
    ),
}
each_way = pytest.mark.parametrize("remove", WAYS.values(), ids=WAYS)


@each_way
def test_the_last_administrator_stays(client, administrator, remove):
    User.objects.create_user("retired", role="administrator", is_active=False)
    client.force_login(administrator)
    assert "Appoint another first" in text_of(remove(client, administrator))
    assert User.objects.get(pk=administrator.pk).is_administrator

    heir = User.objects.create_superuser("heir")
    remove(client, administrator)
    assert [user for user in User.objects.all() if user.is_administrator] == [heir]


@each_way
def test_new_preview_links_are_offered_when_an_editor_leaves(
    client, administrator, editor, contributor, remove
):
    issue = issues.add_issue(editor=editor, number=7)
    client.force_login(administrator)
    assert "Replace them" not in remove(client, contributor).text
    assert 'href="/review/issues/">Replace them' in remove(client, editor).text
    assert "preview link of issue 7." in text_of(client.get("/review/issues/"))
    assert client.get(issue.preview_path).status_code == 200

    page = client.post("/review/issues/", {"action": "replace-links"}, follow=True)
    assert "An editor has left" not in page.text
    assert client.get(issue.preview_path).status_code == 404
    issue.refresh_from_db()
    assert client.get(issue.preview_path).status_code == 200


def test_the_offer_can_be_declined(client, administrator, editor):
    issue = issues.add_issue(editor=editor, number=7)
    client.force_login(administrator)
    change(client, editor, role="contributor")
    assert client.get("/api/v1/review/issues/7/").json()["preview_is_exposed"]
    assert (
        "An editor has left" not in client.post("/review/issues/", {"action": "keep-links"}, follow=True).text
    )
    assert client.get(issue.preview_path).status_code == 200
