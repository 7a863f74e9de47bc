"""An issue's publications wait for its release, and a withdrawal leaves a notice."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from measurements.models import Issue, Publication
from measurements.services import catalogue, corrections, issues, pooling, review
from tests.support.runs import entered, jumps, measured

pytestmark = pytest.mark.django_db


@pytest.fixture
def issue(editor):
    return issues.add_issue(editor=editor, number=12, release_at=timezone.now() + timedelta(days=9))


@pytest.fixture
def waiting(contributor, editor, issue):
    return review.approve(runs=[measured(contributor, jumps())], editor=editor, issue=issue)


@pytest.fixture
def stranger(django_user_model):
    return django_user_model.objects.create_user("stranger")


def test_only_the_preview_link_shows_it_until_its_time_comes(client, issue, waiting):
    issues.release_due_issues()
    assert client.get(waiting.get_absolute_url()).status_code == 404
    assert "Leap" in client.get(issue.preview_path).text

    Issue.objects.update(release_at=timezone.now())
    issues.release_due_issues()
    assert "Leap" in client.get(waiting.get_absolute_url()).text
    assert Publication.objects.get().released_at > waiting.published_at


def test_another_contributor_cannot_pool_with_it_or_find_it(editor, stranger, issue, waiting):
    assert not catalogue.configurations_open_to(stranger)
    own = measured(stranger, jumps(2))
    assert own.configuration == waiting.configuration
    assert pooling.pool_for(own).result.figures["air_time"].trials == 2

    issues.release_now(issue=issue, editor=editor)
    corrections.leave_out(run=waiting.runs.get(), user=editor, number=1, reason="Not yet published.")
    assert pooling.pool_for(own).result.figures["air_time"].trials == 12


def test_no_later_version_gives_its_figures_away(contributor, editor, issue, waiting):
    run = measured(contributor, jumps(2))
    for other in (None, issues.add_issue(editor=editor, number=13)):
        with pytest.raises(ValidationError, match="waiting for issue 12"):
            review.approve(runs=[run], editor=editor, issue=other)
    second = review.approve(runs=[run], editor=editor, issue=issue)
    assert list(Publication.objects.previewed(issue)) == [second]


def test_an_editor_plans_an_issue_and_cannot_take_back_its_release(client, editor):
    client.force_login(editor)
    page = client.post("/review/issues/", {"number": 3, "release_at": "2999-01-01T09:00"}).url
    assert "already an issue 3" in client.post("/review/issues/", {"number": 3}).text
    old_link = Issue.objects.get().preview_path
    client.post(page, {"action": "link"})
    assert client.get(old_link).status_code == 404
    assert Issue.objects.get().preview_path in client.get(page).text

    entered(editor, air_time="29", issue=3)
    client.post(page, {"action": "release"})
    refused = client.post(page, {"action": "save", "title": "Spring", "release_at": "2999-01-01T09:00"}).text
    assert "This issue is out" in refused
    assert 'value="Spring"' in refused


def test_what_is_withdrawn_under_embargo_is_never_released(editor, issue, waiting):
    review.withdraw(publication=waiting, editor=editor, notice="Pulled.")
    issues.release_now(issue=issue, editor=editor)
    assert not Publication.objects.announced()
    assert waiting.runs.get().state == "measured"


def test_a_withdrawal_leaves_its_notice_and_revives_no_corrected_version(client, contributor, editor):
    first, second = (review.approve(runs=[measured(contributor, jumps(5))], editor=editor) for _ in range(2))
    client.force_login(editor)
    page = f"/review/publications/{second.pk}/"
    assert "Tell readers why" in client.post(page, {"notice": " "}).text
    client.post(page, {"notice": "The display was misnamed."})
    assert "already withdrawn" in client.post(page, {"notice": "Again."}).text

    assert "The display was misnamed." in client.get(second.get_absolute_url()).text
    assert (list(Publication.objects.public()), list(Publication.objects.current())) == ([first], [])
    assert [run.state for run in second.runs.order_by("pk")] == ["approved", "measured"]
    third = review.approve(runs=[], configuration=first.configuration, editor=editor)
    assert third.snapshot == first.snapshot
