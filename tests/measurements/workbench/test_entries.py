"""Entering a figure changes that figure, and nothing else that is published."""

import csv
import importlib
import io
import zipfile

import pytest
from django.apps import apps
from django.core.files.base import ContentFile

from measurements.models import Entry, Publication
from measurements.services import back_catalogue, corrections, issues, moving, review
from measurements.services.spreadsheet.sheet import Sheet
from measurements.snapshot.values import EnteredFigure
from tests.measurements.public import samples
from tests.support.desk import confirmed, current, figures_in, hidden_in, rearranged
from tests.support.pages import text_of
from tests.support.runs import entered, jumps, measured, presses

pytestmark = pytest.mark.django_db

ROW = {"game": "Leap", "platform": "Console", "frame_rate": "60"}
FOUR_CASES = {
    "buffer": "6 x10",
    "buffer_into_wall": "6 x10",
    "buffer_away": "6 x10",
    "buffer_changing": "3 x10",
}
SECOND, SEVENTH = {"issue": "2", "date": "2019-03-01"}, {"issue": "7", "date": "2021-06-01"}


def enter(editor, *rows, **options):
    sheet = Sheet({number: ROW | row for number, row in enumerate(rows, 2)})
    return back_catalogue.enter(sheet=sheet, editor=editor, **options)


def fault(editor, *rows, **options):
    [found] = enter(editor, *rows, **options).faults
    return str(found)


def withdraw(publication, editor):
    review.withdraw(publication=publication, editor=editor, notice="A mistake.")


def uneven():
    return jumps(6) + [trial for trial in jumps(10, up=12) if trial.input > 1200]


def test_correcting_one_case_keeps_the_other_three(editor):
    entered(editor, **FOUR_CASES)
    version = entered(editor, buffer_changing="2 x10")
    cases = {"buffer:none": 6, "buffer:into_wall": 6, "buffer:away": 6, "buffer:changing": 2}
    assert figures_in(version) == {"buffer": (2, 6), **cases}
    assert version.snapshot.pools[0].result.figures["buffer"].status == "range"
    assert entered(editor, buffer_changing="discarded").snapshot.pools[0].result.figures["buffer"].min == 6


def test_one_window_for_all_speeds_and_one_for_each_replace_each_other(editor):
    entered(editor, coyote_slow="4", coyote_fast="6")
    assert figures_in(entered(editor, coyote_fast="7")) == {
        "coyote": (4, 7),
        "coyote:slow": 4,
        "coyote:fast": 7,
    }
    assert figures_in(entered(editor, coyote="5")) == {"coyote": 5}


@pytest.mark.parametrize("issue", [{}, SECOND])
@pytest.mark.parametrize("mistake", [{"air_time": "92"}, {"coyote": "50"}])
def test_the_right_figures_are_taken_again_after_a_mistaken_version_is_withdrawn(editor, issue, mistake):
    entered(editor, air_time="29", rise_to_apex="14", **issue)
    withdraw(entered(editor, **mistake, **issue), editor)
    version = entered(editor, air_time="29", **issue)
    assert (version.number, figures_in(version)) == (3, {"rise_to_apex": 14, "air_time": 29})
    assert current(version.configuration) == version


def test_a_corrected_figure_does_not_come_back_when_its_correction_is_withdrawn(editor):
    entered(editor, air_time="92", rise_to_apex="14")
    withdraw(entered(editor, air_time="29", coyote="50"), editor)
    assert figures_in(entered(editor, coyote="5")) == {"rise_to_apex": 14, "coyote": 5}


def test_withdrawing_an_old_version_leaves_what_a_later_one_holds_and_says_so(client, editor):
    first = entered(editor, air_time="92", coyote="5")
    entered(editor, air_time="29")
    withdraw(first, editor)
    client.force_login(editor)
    assert "Version 2 still holds" in text_of(client.get(f"/review/publications/{first.pk}/"))
    assert figures_in(entered(editor, apex_hold="1")) == {"apex_hold": 1, "air_time": 29, "coyote": 5}


def test_an_entry_that_readers_never_saw_displaces_nothing(editor):
    entered(editor, air_time="29")
    issues.add_issue(editor=editor, number=9)
    first, second = (entered(editor, air_time=cell, issue=9) for cell in ("92", "93"))
    withdraw(first, editor)
    withdraw(second, editor)
    assert figures_in(entered(editor, coyote="5")) == {"air_time": 29, "coyote": 5}


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_each_issue_shows_its_own_figures_in_whichever_order_they_are_entered(client, editor, order):
    rows = [SECOND | {"air_time": "28", "apex_hold": "1"}, SEVENTH | {"air_time": "31", "coyote": "5"}]
    for index in order:
        configuration = entered(editor, **rows[index]).configuration
    assert figures_in(current(configuration)) == {"apex_hold": 1, "air_time": 31, "coyote": 5}
    second, seventh = (text_of(client.get(f"/issues/{number}/")) for number in (2, 7))
    assert ["28 frames" in second, "31 frames" in second, "5 frames" in second] == [True, False, False]
    assert ["28 frames" in seventh, "31 frames" in seventh, "superseded" in seventh] == [False, True, False]


def test_an_old_issue_does_not_show_what_was_filmed_since(client, contributor, editor):
    filmed = review.approve(runs=[measured(contributor, jumps())], editor=editor)
    oldest, older, present = enter(
        editor, SEVENTH | {"coyote": "5"}, SECOND | {"air_time": "28"}
    ).publications
    assert current(filmed.configuration) == present
    assert (figures_in(oldest), figures_in(older)) == ({"air_time": 28}, {"coyote": 5})
    assert (present.number, figures_in(present)) == (4, figures_in(filmed) | {"coyote": 5})


def test_an_older_date_with_no_issue_is_refused_rather_than_hidden(editor):
    entered(editor, air_time="31", **SEVENTH)
    assert "appeared later stands" in fault(editor, {"air_time": "28", "date": "2015-01-01"})


def test_an_explanation_goes_with_the_disagreement_that_it_explains(client, editor):
    entered(editor, air_time="29 x6 30 x4", explanation="The port is uneven.")
    assert entered(editor, coyote="5").snapshot.explanation == "The port is uneven."
    version = entered(editor, air_time="29 x10", explanation="Counted again.")
    page = text_of(client.get(version.get_absolute_url()))
    assert "Why the trials disagree" not in page
    assert "Note. Counted again." in page


def test_measured_and_entered_explanations_stand_side_by_side(contributor, editor):
    run = measured(contributor, uneven())
    review.approve(runs=[run], editor=editor, explanation="Four were off a slope.")
    version = entered(editor, coyote="4 5 5", explanation="One ledge was icy.")
    assert version.snapshot.explanation == "Four were off a slope.\nOne ledge was icy."
    assert entered(editor, coyote="5").snapshot.explanation == "Four were off a slope."
    for number in range(7, 11):
        corrections.apply(run=run, user=editor, action="leave_out", trial=number, reason="A slope.")
    agreed = review.approve(runs=[], configuration=run.configuration, editor=editor, explanation="Stale.")
    assert agreed.snapshot.explanation == ""


def test_an_entry_does_not_republish_a_rejected_run(contributor, editor):
    jump = measured(contributor, jumps())
    buffer = measured(contributor, presses("buffer", [3, 4, 5], window=4), protocol="buffer", case="none")
    review.approve(runs=[jump, buffer], editor=editor)
    review.reject(run=buffer, editor=editor, reason="Another game.")
    version = entered(editor, coyote="5")
    assert list(version.runs.all()) == [jump]
    assert "buffer" not in figures_in(version)


def test_an_entry_does_not_publish_corrections_that_nobody_has_proofed(contributor, editor):
    run = measured(contributor, jumps())
    first = review.approve(runs=[run], editor=editor)
    corrections.apply(run=run, user=editor, action="leave_out", trial=1, reason="Unsure.")
    assert entered(editor, coyote="5").snapshot.pools[0].runs == first.snapshot.pools[0].runs


def test_an_entry_is_removed_and_the_last_one_takes_its_version_with_it(editor):
    entered(editor, air_time="92")
    configuration = entered(editor, air_time="29", coyote="5").configuration
    air_time, coyote = Entry.objects.in_force().values_list("pk", flat=True)
    rearranged(editor, moving.remove_entries, configuration, [air_time], "Another game's.")
    assert (figures_in(current(configuration)), current(configuration).note) == (
        {"coyote": 5},
        "Another game's.",
    )
    [withdrawn] = rearranged(editor, moving.remove_entries, configuration, [coyote], "So is this.").withdrawn
    assert (withdrawn.withdrawal.notice, current(configuration)) == ("So is this.", None)


def test_a_preview_and_a_proof_show_what_changes(client, contributor, editor):
    configuration = entered(editor, air_time="29", counted="hand", **FOUR_CASES).configuration
    client.force_login(editor)
    preview = text_of(client.post("/review/enter/", ROW | {"buffer_changing": "2 x10", "counted": "by_hand"}))
    assert "Jump buffer, changing direction 3 frames (10 trials) 2 frames (10 trials)" in preview
    assert "Jump buffer, holding into a wall" not in preview
    run = measured(contributor, jumps())
    proof = text_of(client.get(f"/review/{configuration.pk}/?run={run.pk}"))
    assert "Air time 29 frames (open, entered by an editor) 21 frames" in proof


def test_a_file_is_asked_once_how_it_was_counted_and_a_column_overrides_that(client, editor):
    text = "Game,Platform,FPS,Buffer,Counted\nLeap,PC,60,10,\nBound,PC,60,6,corrected\n"
    client.force_login(editor)
    asked = client.post("/review/import/", {"file": ContentFile(text.encode(), "old.csv"), "counted": ""})
    assert "This file has windows. Say how" in asked.text
    assert "shown" not in hidden_in(asked)
    confirmed(client, "/review/import/", kept=hidden_in(asked)["kept"], counted="by_hand")
    assert list(Entry.objects.values_list("min", "counted")) == [(10, "by_hand"), (6, "corrected")]


def test_a_window_is_never_part_hand_count_and_part_corrected(editor):
    entered(editor, counted="by hand", **FOUR_CASES)
    assert "part hand count" in fault(editor, {"buffer_changing": "2", "counted": "corrected"})
    assert (
        entered(editor, counted="corrected", **FOUR_CASES).snapshot.pools[0].counted("buffer") == "corrected"
    )


def test_a_file_imported_again_publishes_only_what_was_changed_in_it(editor):
    rows = [SECOND | {"air_time": "92", "coyote": "5"}, SECOND | {"game": "Bound", "air_time": "18"}]
    enter(editor, *rows)
    entered(editor, air_time="29")
    assert enter(editor, *rows).is_repeat
    batch = enter(editor, rows[0] | {"coyote": "6"}, rows[1])
    assert [fault.row for fault in batch.skipped] == [3]
    assert figures_in(current(batch.publications[0].configuration)) == {"air_time": 29, "coyote": 6}


def test_an_issue_has_one_date(editor):
    leap, bound = SECOND | {"air_time": "29"}, {"game": "Bound", "air_time": "18", "issue": "2"}
    assert "Row 3, Date: Row 2 dates issue 2 1 March 2019" in fault(
        editor, leap, bound | {"date": "2019-06-01"}
    )
    assert enter(editor, leap | {"date": "März 2019"}, bound | {"date": "2019-03-21"}).kept
    assert "dated 21 March 2019 on this site" in fault(editor, bound | {"date": "2020-03-21", "coyote": "1"})


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (SECOND, "Appeared in issue 2, 1 March 2019."),
        ({"issue": "2", "date": "03.2019"}, "Appeared in issue 2, March 2019."),
        ({"date": "2019-03-21"}, "Appeared on 21 March 2019."),
    ],
)
def test_a_date_says_when_a_figure_appeared(client, editor, cells, words):
    page = text_of(client.get(entered(editor, air_time="29", **cells).get_absolute_url()))
    assert words in page
    assert "Measured on" not in page


def test_the_files_have_the_trials_that_the_page_lists(client, editor):
    version = entered(editor, air_time="29 29 30", buffer="10 x2", counted="hand", explanation="=Uneven.")

    def table(name):
        return list(csv.DictReader(io.StringIO(client.get(f"{version.get_absolute_url()}{name}.csv").text)))

    trials = table("trials")
    assert [(row["kind"], row["air_time_min"], row["run"]) for row in trials[:3]] == [
        ("jump", count, "") for count in ("29", "29", "30")
    ]
    assert [row["note"] for row in trials[3:]] == [
        "Entered by an editor: jump buffer, no direction held, 10 frames, "
        "hand count, not corrected for delay."
    ] * 2
    assert [(row["name"], row["trials"], row["counted"], row["explanation"]) for row in table("entries")] == [
        ("air_time", "[29,29,30]", "", "'=Uneven."),
        ("buffer", "[10,10]", "by_hand", ""),
    ]
    assert [row["seen_on_camera"] for row in table("figures")] == ["", "[10,10]", "[10,10]"]
    package = client.get(f"{version.get_absolute_url()}package.zip").content
    assert "entries.csv" in zipfile.ZipFile(io.BytesIO(package)).namelist()


def test_versions_from_before_entries_were_records_give_the_entries_that_stand(editor):
    """Each is as the release before made it: a copy of the last that stood, with a whole figure replaced."""

    def one(figure, value, part=""):
        return EnteredFigure(figure, part, value, value, by="editor")

    buffer = [one("buffer", 6, "none"), one("buffer", 3, "changing")]
    samples.entered("Leap", one("air_time", 92), one("apex_hold", 1), *buffer)
    samples.entered("Leap", one("air_time", 29), one("apex_hold", 1), one("buffer", 2, "changing"))
    kept = [one("air_time", 29), one("buffer", 2, "changing")]
    withdraw(samples.entered("Leap", *kept, one("apex_hold", 10), one("coyote", 50)), editor)
    before = list(Publication.objects.values_list("content", flat=True))

    importlib.import_module("measurements.migrations.0010_fill_entries").fill(apps, None)
    assert list(Publication.objects.values_list("content", flat=True)) == before
    assert set(Entry.objects.values_list("counted", flat=True)) == {"not_stated"}
    assert figures_in(entered(editor, platform="Cartridge", rise_to_apex="14")) == {
        **{"rise_to_apex": 14, "air_time": 29},
        **{"buffer": (2, 6), "buffer:none": 6, "buffer:changing": 2},
    }
