"""The catalogue's corrections, with a token."""

import pytest

from measurements.models import Publication
from measurements.services import review
from tests.measurements.workbench.test_api import api  # noqa: F401
from tests.support.desk import current, figures_in
from tests.support.runs import entered, jumps, measured

pytestmark = pytest.mark.django_db

GAMES, CONFIGURATIONS = "review/catalogue/games/", "review/catalogue/configurations/"
ROW = {"game": "Leap", "platform": "Console", "frame_rate": "60"}


@pytest.fixture
def ask(api, editor):  # noqa: F811
    return lambda *request, **fields: api(editor, *request, **fields)


def test_games_are_described_merged_and_split(ask, editor):
    one = entered(editor, game="Celeste", air_time="29").configuration
    other = entered(editor, game="Celsete", platform="PC", air_time="30").configuration
    described = ask("PATCH", f"{GAMES}{one.game_id}/", year=2018, other_names=["Peak"])
    assert (described["title"], described["year"], described["other_names"]) == ("Celeste", 2018, ["Peak"])
    assert [game["id"] for game in ask("GET", f"{GAMES}?search=PEA")["results"]] == [one.game_id]
    assert ask("GET", "review/catalogue/duplicates/") == {
        "games": [[one.game_id, other.game_id]],
        "configurations": [],
    }

    merge = f"{GAMES}{other.game_id}/merge/"
    preview = ask("POST", merge, into=one.game_id, preview=True)
    assert "after the preview" in ask("POST", merge, 400, into=one.game_id, shown="0")["detail"]
    assert ask("POST", merge, into=one.game_id, shown=preview["shown"])["summary"] == preview["summary"]
    ask("POST", merge, 404, into=one.game_id)
    assert len(ask("GET", f"{CONFIGURATIONS}?game={one.game_id}")["results"]) == 2

    split = ask("POST", f"{GAMES}{one.game_id}/split/", configurations=[other.pk], title="Celesta")["game"]
    ask("POST", f"{GAMES}{one.game_id}/differs/", 204, other=split)
    assert ask("GET", "review/catalogue/duplicates/")["games"] == []
    log = ask("GET", "review/catalogue/log/")["results"]
    assert [line["summary"].split()[0] for line in log] == ["Set", "Merged", "Moved", "Noted"]


def test_configurations_are_corrected_split_and_merged(ask, contributor, editor):
    run = measured(contributor, jumps())
    review.approve(runs=[run], editor=editor)
    own = entered(editor, coyote="5", buffer="4").configuration
    path = f"{CONFIGURATIONS}{own.pk}/"
    assert "Console · 60 fps · CRT" in ask("PATCH", path, display="CRT")["summary"]
    shown = ask("GET", path)
    coyote, buffer = (entry["id"] for entry in shown["entries"])
    assert shown["runs"] == [run.pk]

    moved = ask("POST", f"{path}move/", runs=[run.pk], entries=[coyote], platform="PC")
    assert [version["number"] for version in moved["publications"]] == [1, 3]
    assert {"subject": "Runs", "before": str(run.pk), "after": ""} in moved["publications"][1]["changes"]
    ask("POST", f"{CONFIGURATIONS}{moved['configuration']}/merge/", into=own.pk)
    ask("POST", f"{path}remove-entries/", entries=[buffer], note="Misread.")
    assert {"air_time": 21, "coyote": 5}.items() <= figures_in(current(own)).items()
    assert "buffer" not in figures_in(current(own))


def test_a_merged_configurations_id_still_files_a_run(api, ask, contributor, editor):  # noqa: F811
    old, new = (entered(editor, platform=name, coyote="5").configuration_id for name in "AB")
    ask("POST", f"{CONFIGURATIONS}{old}/merge/", into=new)
    run = measured(contributor, jumps())
    assert api(contributor, "PUT", f"runs/{run.pk}/details/", configuration=old)["configuration"] == new
    assert old not in [each["id"] for each in api(contributor, "GET", "account/configurations/")["results"]]


def test_entries_say_how_they_were_counted_and_what_they_change(ask, contributor):
    ask("POST", "review/entries/", rows=[ROW | {"buffer": "10"}], counted="by_hand")
    assert {figure["counted"] for figure in ask("GET", "figures/")["results"]} == {"by_hand"}
    batch = ask("POST", "review/entries/", rows=[ROW | {"buffer": "6", "counted": "corrected"}], preview=True)
    [change] = batch["publications"][0]["changes"]
    assert change["after"] == "6 frames (open, entered by an editor, corrected for delay)"
    run = measured(contributor, jumps())
    changes = ask("GET", f"review/configurations/{run.configuration_id}/?run={run.pk}")["changes"]
    assert {"subject": "Air time", "before": "", "after": "21 frames"} in changes


def test_an_issue_is_renumbered_guarded_and_deleted(ask, editor):
    ask("POST", "review/issues/", 201, number=90)
    entered(editor, air_time="29", issue=90)
    assert ask("PUT", "review/issues/90/", number=9)["number"] == 9
    ask("PUT", "review/issues/9/", 400, release_at="2017-01-01T00:00Z", lift_embargo=False)
    ask("DELETE", "review/issues/9/", 204)
    assert (ask("GET", "review/issues/")["results"], list(Publication.objects.standing())) == ([], [])


def test_a_contributor_corrects_their_spelling(api, contributor, editor):  # noqa: F811
    run = measured(contributor, jumps(), game="Laep")
    assert api(contributor, "PUT", f"runs/{run.pk}/spelling/", game="Leap")["game"] == "Leap"
    assert "Only its contributor" in api(editor, "PUT", f"runs/{run.pk}/spelling/", 400, game="Hop")["detail"]
