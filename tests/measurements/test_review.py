"""Approval freezes a publication, and nothing else reaches readers."""

import re

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from measurements.models import Publication, ReviewEntry
from measurements.models.frozen import FrozenError
from measurements.services import review, runs
from tests.support.pages import text_of
from tests.support.runs import jumps, measured, upload

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(contributor):
    return measured(contributor, jumps())


def proof_of(client, *chosen):
    """The proof's address, and the form that approves it as it stands."""
    path = f"/review/{chosen[0].configuration_id}/?" + "&".join(f"run={run.pk}" for run in chosen)
    return path, {"shown": re.search(r'name="shown" value="(\w+)"', client.get(path).text)[1]}


def test_approval_puts_exact_figures_on_the_public_page_with_no_qualifier(client, editor, run):
    page = run.configuration.get_absolute_url()
    assert client.get(page).status_code == 404
    assert "Leap" not in client.get("/").text

    client.force_login(editor)
    assert "Leap" in client.get("/review/").text
    client.post(*proof_of(client, run))
    assert "No run is waiting" in client.get("/review/").text

    client.logout()
    words = text_of(client.get(page))
    assert "From the rise to the landing. 21 frames 350 ms" in words
    assert "Filmed by contributor. Approved by editor." in words
    assert "Air time 21 frames" in text_of(client.get("/"))


def test_a_later_approval_is_the_next_version_and_the_first_stands(client, contributor, editor):
    first = review.approve(runs=[measured(contributor, jumps(6))], editor=editor)
    before = client.get(f"/api/v1/publications/{first.pk}/").content
    second = review.approve(runs=[measured(editor, jumps(4))], editor=editor)

    assert [p.snapshot.pools[0].result.figures["air_time"].status for p in (first, second)] == [
        "open",
        "exact",
    ]
    assert (second.number, second.runs.count(), first.self_approved, second.self_approved) == (
        2,
        2,
        False,
        True,
    )
    assert client.get(f"/api/v1/publications/{first.pk}/").content == before
    assert "superseded" in client.get(first.get_absolute_url()).text
    assert list(Publication.objects.current()) == [second]


def test_publications_the_log_and_reviewed_runs_cannot_change(editor, run):
    review.approve(runs=[run], editor=editor)
    for model in (Publication, ReviewEntry):
        row, rows = model.objects.get(), model.objects.all()
        for change in (row.save, row.delete, rows.delete, rows.update):
            with pytest.raises(FrozenError):
                change()
    with pytest.raises(ValidationError, match="can no longer change"):
        runs.delete_run(run=run)
    with pytest.raises(ValidationError, match="not waiting"):
        review.reject(run=run, editor=editor, reason="On second thoughts.")


def test_a_publication_outlives_the_accounts_behind_it(client, contributor, editor, run):
    publication = review.approve(runs=[run], editor=editor)
    contributor.delete()
    editor.delete()
    assert "Filmed by contributor. Approved by editor." in text_of(client.get(publication.get_absolute_url()))


def test_nobody_approves_figures_that_changed_since_they_were_shown(client, contributor, editor, run):
    client.force_login(editor)
    proof = proof_of(client, run)
    review.approve(runs=[measured(contributor, jumps(2))], editor=editor)
    assert "The figures changed" in client.post(*proof).text
    assert Publication.objects.count() == 1


def test_disagreement_is_published_with_a_note_and_every_value(client, contributor, editor):
    run = measured(contributor, jumps(9) + jumps(1, up=12))
    client.force_login(editor)
    path, form = proof_of(client, run)
    assert "Explain to readers" in client.post(path, form).text

    page = client.post(path, form | {"note": "One <b>odd</b> jump."}, follow=True)
    assert "21–23 frames trials disagree" in text_of(page)
    assert "21 frames in 9 trials; 23 frames in 1 trial" in text_of(page)
    assert "One &lt;b&gt;odd&lt;/b&gt; jump." in page.text
    findings = Publication.objects.get().snapshot.pools[0].result.findings
    assert findings
    for finding in findings:
        assert all(line in text_of(page) for line in (finding.message, *finding.evidence))


def test_a_rejection_needs_a_reason_which_the_contributor_sees(client, contributor, editor, run):
    client.force_login(editor)
    assert "Tell the contributor why" in client.post(f"/runs/{run.pk}/reject/", {"reason": " "}).text
    client.post(f"/runs/{run.pk}/reject/", {"reason": "The jig moves."})

    client.force_login(contributor)
    assert re.search(r"Rejected by editor on .* The jig moves\.", text_of(client.get(run.get_absolute_url())))
    assert list(ReviewEntry.objects.values_list("action", "publication")) == [("rejected", None)]


def test_only_an_editor_approves_and_only_measured_runs_of_one_configuration(contributor, editor, run):
    for someone in (contributor, None):
        with pytest.raises(PermissionDenied):
            review.approve(runs=[run], editor=someone)
    with pytest.raises(ValidationError, match="not waiting"):
        review.approve(runs=[run, upload(contributor)], editor=editor)
    with pytest.raises(ValidationError, match="one configuration"):
        review.approve(runs=[run, measured(contributor, jumps(), game="Other")], editor=editor)
    assert not Publication.objects.exists()
