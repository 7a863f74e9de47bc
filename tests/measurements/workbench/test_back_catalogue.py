"""Figures with no video: typed in, or imported as a spreadsheet saves them."""

import re

import pytest
from django.core.files.base import ContentFile

from measurements.models import Game, Issue, Publication
from measurements.services import back_catalogue, issues, review
from measurements.services.spreadsheet.sheet import Sheet
from tests.support.pages import text_of
from tests.support.runs import entered, jumps, measured

pytestmark = pytest.mark.django_db

CLEAN = (
    "Game,Platform,Frame rate,Issue,Date,Air time,Coyote\n"
    "Café Leap,Console,59.94,3,2019-03-21,29 x10,5 to 6\n"
    "Bound,Handheld,30,4,2019-06-01,18,\n"
)
ROW = {"game": "Leap", "platform": "Console", "frame_rate": "60"}


def figures(publication):
    return publication.snapshot.pools[0].result.figures


def faults(editor, **cells):
    return [str(fault) for fault in back_catalogue.enter(sheet=Sheet({2: ROW | cells}), editor=editor).faults]


@pytest.mark.parametrize(
    ("cell", "figure"),
    [
        ("29", ("open", 29, 29)),
        ("28-30", ("open", 28, 30)),
        ("29 x9", ("open", 29, 29)),
        ("29 x10", ("exact", 29, 29)),
        ("29 x10, 30", ("disagree", 29, 30)),
    ],
)
def test_only_ten_trials_that_agree_are_exact(editor, cell, figure):
    version = entered(editor, air_time=cell, explanation="One jump was off a slope.")
    found = figures(version)["air_time"]
    assert (found.status, found.min, found.max) == figure
    assert version.snapshot.pools[0].entered[0].by == "editor"


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"air_time": "29.5"}, "never an average"),
        ({"air_time": "29,5"}, "never an average"),
        ({"coyote": "06-May"}, "made a date"),
        ({"air_time": "29 29 30"}, "Explain to readers"),
        ({"air_time": "29", "date": "01/02/2019"}, "could be either number"),
        ({"air_time": "29", "issue": "9"}, "Give the date"),
        ({"buffer_changing": "discarded"}, "no direction held"),
        ({}, "no figure"),
    ],
)
def test_a_faulty_row_is_named_with_its_cause(editor, cells, words):
    [fault] = faults(editor, **cells)
    assert fault.startswith("Row 2")
    assert words in fault


def test_windows_keep_their_speeds_and_cases(editor):
    found = figures(
        entered(editor, coyote_slow="4 x10", coyote_fast="6 x10", buffer="5", buffer_changing="Discarded")
    )
    assert (found["coyote"].status, found["coyote"].min, found["coyote"].max) == ("range", 4, 6)
    assert [(part.part, part.discarded) for part in found["buffer"].parts] == [
        ("none", False),
        ("changing", True),
    ]


def test_an_entered_figure_yields_to_video_and_the_others_stay(contributor, editor):
    entered(editor, air_time="29", coyote="5")
    version = review.approve(runs=[measured(contributor, jumps())], editor=editor)
    assert (figures(version)["air_time"].min, version.snapshot.pools[0].entered_figures) == (21, {"coyote"})
    assert "already measured from video" in faults(editor, air_time="30")[0]
    assert figures(entered(editor, coyote="6"))["coyote"].min == 6


def test_an_entry_does_not_bring_back_figures_from_before_a_withdrawal(contributor, editor):
    _, second = (review.approve(runs=[measured(contributor, jumps(5))], editor=editor) for _ in range(2))
    review.withdraw(publication=second, editor=editor, notice="Both runs were taps.")
    assert "newest version is withdrawn" in faults(editor, coyote="5")[0]


def test_an_entry_for_a_coming_issue_is_embargoed(editor):
    issues.add_issue(editor=editor, number=9)
    entered(editor, air_time="29", issue=9)
    assert not Publication.objects.public()


def test_an_import_is_previewed_and_is_all_or_nothing(client, editor):
    def send(text):
        return client.post("/review/import/", {"file": ContentFile(text.encode("cp1252"), "old.csv")})

    client.force_login(editor)
    assert "4 Air time “many”" in text_of(send(CLEAN + "Vault,PC,60,,,many,\n"))
    preview = send(CLEAN)
    assert "Café Leap" in preview.text
    assert not (Publication.objects.exists() or Game.objects.exists() or Issue.objects.exists())

    client.post("/review/import/", dict(re.findall(r'name="(kept|shown)" value="([^"]+)"', preview.text)))
    assert [(p.snapshot.game, p.issue.number) for p in Publication.objects.public().order_by("pk")] == [
        ("Café Leap", 3),
        ("Bound", 4),
    ]
    assert (
        "entered by an editor" in text_of(client.get(Publication.objects.first().get_absolute_url())).lower()
    )
    assert "already in version 1" in send(CLEAN).text


def test_the_form_keeps_what_was_typed_and_publishes_only_what_was_previewed(client, editor):
    client.force_login(editor)
    refused = client.post("/review/enter/", ROW | {"air_time": "29.5"}).text
    assert "never an average" in refused
    assert 'value="29.5"' in refused

    shown = re.search(
        r'name="shown" value="(\w+)"', client.post("/review/enter/", ROW | {"air_time": "29"}).text
    )[1]
    assert (
        "changed after the preview"
        in client.post("/review/enter/", ROW | {"air_time": "92", "shown": shown}).text
    )
    client.post("/review/enter/", ROW | {"air_time": "29", "shown": shown})
    assert figures(Publication.objects.get())["air_time"].min == 29
