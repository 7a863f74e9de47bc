"""What contributors are told, and how they are credited."""

import pytest

from measurements.services import issues, review
from tests.support.desk import current
from tests.support.pages import text_of
from tests.support.runs import entered, jumps, measured

pytestmark = pytest.mark.django_db


def news(user):
    found = [(notice.subject, notice.path) for notice in user.notices.order_by("pk")]
    user.notices.all().delete()
    return found


def test_a_contributor_hears_once_of_a_release_a_new_version_and_a_withdrawal(contributor, editor):
    issue = issues.add_issue(editor=editor, number=9)
    both = [measured(contributor, jumps(5)) for _ in range(2)]
    review.approve(runs=both, editor=editor, issue=issue)
    assert [subject for subject, _ in news(contributor)] == [
        f"Your run {run.pk}, of Leap, is approved" for run in both
    ]
    second = entered(editor, coyote="5", issue=9)
    assert news(contributor) == []

    issues.release_now(issue=issue, editor=editor)
    assert news(contributor) == [("Version 2 of Leap is released", second.get_absolute_url())]
    third = review.approve(runs=[measured(None, jumps(2))], editor=editor)
    assert news(contributor) == [("Version 3 of Leap is published", third.get_absolute_url())]
    review.withdraw(publication=third, editor=editor, notice="The new run was a tap.")
    assert news(contributor) == [("Version 3 of Leap is withdrawn", third.get_absolute_url())]
    assert news(editor) == []


def test_a_page_says_truly_who_approved_their_own_run(client, django_user_model, editor):
    first = review.approve(runs=[measured(editor, jumps())], editor=editor, own_runs=True)
    assert "editor, who also filmed some of it" in text_of(client.get(first.get_absolute_url()))
    later = django_user_model.objects.create_user("later", role="editor")
    for is_deleted in (False, True):
        if is_deleted:
            editor.delete()
        page = text_of(client.get(entered(later, coyote=5 + is_deleted).get_absolute_url()))
        assert "Approved by later. Some of it was first approved by the editor who filmed it" in page


def test_credit_survives_a_deleted_account(contributor, editor):
    contributor.name = "A. Contributor"
    contributor.save()
    review.approve(runs=[measured(contributor, jumps(5))], editor=editor)
    contributor.delete()
    version = review.approve(runs=[measured(None, jumps(5))], editor=editor)
    assert version.snapshot.contributors == ["A. Contributor"]


def test_rejecting_a_versions_only_run_leads_on_to_withdrawing_it(client, contributor, editor):
    run = measured(contributor, jumps())
    version = review.approve(runs=[run], editor=editor)
    client.force_login(editor)
    page = client.post(f"/runs/{run.pk}/reject/", {"reason": "It is another game."}, follow=True)
    assert "Nothing in this version stands" in page.text
    assert "Proof the next version" not in page.text
    assert "It is another game.</textarea>" in page.text
    [(here, _)] = page.redirect_chain
    assert client.get(f"/review/{run.configuration_id}/").url == here
    client.post(here, {"notice": "It is another game."})
    assert current(version.configuration) is None
