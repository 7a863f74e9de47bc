import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import get_args

import pytest

from measurements.charts.words import CASES, FIGURES
from measurements.snapshot.values import Alternative, AppliedCorrection, Cause, Status, TrialValue
from tests.measurements.public import addresses, samples
from tests.support.pages import text_of

HOSTILE = "=<script>alert(\"x\")</script> & 'so'"


def page_of(client, publication):
    return text_of(client.get(publication.get_absolute_url()))


def test_a_page_gives_each_figure_with_what_qualifies_it(client, made):
    page = page_of(client, made.cliff)
    for said in (
        "Version 2",
        "Filmed by contributor. Approved by editor.",
        "From the rise to the landing. 28 frames 467 ms",
        "4–7 frames range 67–117 ms",
        "Fast, 0.50 screen widths a second 7 frames 117 ms",
        "6 frames discarded in 1 case 100 ms",
        "The jump fires on landing. Seen on camera, with no allowance for delay: 9 frames.",
        "no allowance for delay: 1 frame.",
        "Changing direction Discarded",
        "A buffered jump is lost while changing direction",
        "Four cases Done.",
        "These time the delay, and enter none of the jump’s figures.",
    ):
        assert said in page
    assert "17 frames open 567 ms Film 4 more jumps" in page_of(client, made.slow)
    odd = page_of(client, made.odd)
    assert "28–29 frames trials disagree 467–483 ms 28 frames in 6 trials; 29 frames in 4 trials" in odd
    assert "Why the trials disagree. The port is uneven." in odd
    typed = page_of(client, made.typed)
    assert "29 frames open entered by an editor" in typed
    assert "Source: Issue 0, page 4. No trials were kept." in typed
    assert "Run " not in typed


def test_every_trial_and_press_is_on_the_page(client, made):
    page = client.get(made.cliff.get_absolute_url()).text
    assert len(re.findall(r'<tr><th scope="row">\d+</th>', page)) == 100
    assert (page.count('"press accepted"'), page.count('"press refused"')) == (36, 48)
    assert page.count('"cell inside"') == 4 + 5 + 7 + 3 * 6


def test_an_old_version_keeps_its_figures_and_points_to_the_new(client, made):
    old = page_of(client, made.first)
    assert "4–6 frames range" in old
    assert "This version has been superseded. See version 2" in old
    latest = client.get(f"/measurements/{made.cliff.configuration_id}/")
    assert "superseded" not in latest.text
    assert f'<link rel="canonical" href="http://testserver{made.cliff.get_absolute_url()}">' in latest.text


@pytest.mark.django_db
def test_what_people_changed_is_published_with_who_and_when(client):
    when = datetime(2025, 5, 3, tzinfo=UTC)
    pool = samples.pool(samples.jump_only())
    first, second, *rest = pool.runs[0].trials
    first = replace(
        first,
        corrections=(
            AppliedCorrection("rise", TrialValue(40), TrialValue(36), "Ada", when),
            AppliedCorrection(
                "anticipation", TrialValue(anticipation=2), TrialValue(anticipation=0), "Ada", when
            ),
        ),
        alternatives=(Alternative("apex", "The highest visible point", 92, -1, "Bo", when),),
    )
    second = replace(second, left_out="A cat walked past", left_out_by="Ada")
    run = replace(pool.runs[0], trials=(first, second, *rest), by_hand=True)
    publication = samples.freeze(
        samples.snapshot("Leap", [replace(pool, runs=(run,))], speeds_note="One speed.")
    )
    page = page_of(client, publication)
    assert "Rise set to frame 40 by Ada on 3 May 2025; the engine had frame 36." in page
    assert "“The highest visible point” at capture frame 92, 1 frame before the apex." in page
    assert "Anticipation set to 2 game frames by Ada" in page
    assert "Left out by Ada. A cat walked past." in page
    for address in (publication.get_absolute_url(), "/games/", f"/embed/?of={publication.configuration_id}"):
        assert re.search(r"28 frames \(?marked by hand", text_of(client.get(address)))
    trials = client.get("/api/v1/trials/").json()["results"]
    assert {name: value for name, value in trials[0]["corrections"][0].items() if value is not None} == {
        **{"event": "rise", "by": "Ada", "at": "2025-05-03T00:00:00Z"},
        **{"frame": 40, "engine_frame": 36, "capture_frame": 40, "engine_capture_frame": 36},
    }
    assert (trials[0]["alternatives"][0]["shift"], trials[1]["left_out"]) == (-1, "A cat walked past")


def test_every_term_has_a_definition_and_every_link_leads_somewhere(client, made):
    defined = set(re.findall(r'id="([\w-]+)"', client.get("/method/").text))
    terms = {
        *FIGURES,
        *get_args(Status),
        *(f"cause-{c}" for c in get_args(Cause)),
        *(f"case-{c}" for c in CASES),
    }
    pages = [each.get_absolute_url() for each in (made.cliff, made.odd, made.typed, made.filmed)]
    pages += ["/", "/games/", "/collection/", "/issues/1/", f"/compare/?of={made.cliff.configuration_id}"]
    links = {link for page in pages for link in re.findall(r'href="(/[^"]*)"', client.get(page).text)}
    terms |= {link.partition("#")[2] for link in links if link.startswith("/method/#")}
    assert terms - defined == set()
    inside = {
        link.partition("#")[0].replace("&amp;", "&") for link in links if not link.startswith("/static/")
    }
    assert {link for link in inside if client.get(link).status_code not in (200, 302, 410)} == set()


@pytest.mark.django_db
def test_a_contributors_words_stay_text(client):
    words = dict.fromkeys(("platform", "version", "display", "settings", "explanation", "note"), HOSTILE)
    readings = samples.complete()
    readings[-1] = replace(readings[-1], case=HOSTILE)
    publication = samples.publish(HOSTILE, variants={HOSTILE: readings}, **words)
    for address in (*addresses.of_publication(publication), *addresses.of_collection()):
        response = client.get(address)
        assert response.status_code == 200 or "issues/1" in address
        if re.search("html|xml", response["Content-Type"]):
            assert "<script>alert" not in response.text, address
        if "csv" in response["Content-Type"]:
            assert not re.search(r'(^|,)"?=<', response.text, re.M), address
    assert HOSTILE in page_of(client, publication)
