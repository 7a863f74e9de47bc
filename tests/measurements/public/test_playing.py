"""Where a jump can be played, and what the game is sent."""

import html
import re

import pytest

from measurements.services import review
from tests.measurements.public import samples
from tests.support.pages import text_of

JUMP, GAMES = "/measurements/play/jump.json", "/measurements/play/games.json"


def player_on(response):
    """The two games that a page's player names, or None if it has no player."""
    found = re.search(r'data-feel data-first="(.*?)" data-second="(.*?)"', response.text)
    return found and found.groups()


def test_each_page_with_an_arc_offers_it_and_no_other_does(client, made):
    cliff, moon, typed = (each.configuration_id for each in (made.cliff, made.moon, made.typed))
    expected = {
        "/": (f"{made.filmed.configuration_id}v1", ""),
        "/games/cliff-runner/": (f"{cliff}v2", ""),
        "/games/old-plumber/": None,
        f"/measurements/{cliff}/play/": (f"{cliff}v2", ""),
        f"/measurements/{cliff}/v1/play/?with={moon}:short%2520hop": (f"{cliff}v1", f"{moon}v1:short%20hop"),
        f"/measurements/{moon}/play/?variant=short+hop": (f"{moon}v1:short%20hop", ""),
        f"/embed/?of={moon}+{cliff}v1&layout=play": (f"{moon}v1", f"{cliff}v1"),
    }
    assert {address: player_on(client.get(address)) for address in expected} == expected
    link = f'href="/measurements/{moon}/v1/play/?variant=short+hop"'
    assert link in client.get(f"/measurements/{moon}/?variant=short+hop").text
    assert "/play/" not in client.get(f"/measurements/{typed}/").text
    assert "superseded" in text_of(client.get(f"/measurements/{cliff}/v1/play/"))

    for address in (
        f"/measurements/{typed}/play/",
        f"/measurements/{cliff}/play/?with={typed}",
        f"{JUMP}?of={typed}",
        f"/embed/?of={typed}&layout=play",
        f"/oembed/?url=http://testserver/measurements/{typed}/play/",
    ):
        assert (answer := client.get(address)).status_code == 404
        assert "Old Plumber has no arc to play. Its figures were entered by an editor" in text_of(answer)


@pytest.mark.django_db
def test_a_site_with_no_real_game_plays_its_own_demonstration(client):
    samples.publish("Demo", is_demonstration=True)
    assert player_on(client.get("/")) == ("demonstration", "")
    own = client.get(f"{JUMP}?of=demonstration").json()
    assert {setting["source"] for setting in own["settings"].values()} == {"rules"}
    filmed, listed = client.get(GAMES).json()
    assert listed["reference"] == "demonstration"
    assert "not a real game" in client.get(JUMP, {"of": filmed["reference"]}).json()["set_up"]


@pytest.mark.django_db
def test_a_mistaken_address_says_what_to_put(client):
    number = samples.publish("Leap").configuration_id
    for address, said in {
        JUMP: "Name a measurement",
        f"{JUMP}?of=x": "names no measurement",
        f"{JUMP}?of=1,2": "at most 1",
        f"/measurements/{number}/play/?with=x": "names no measurement",
        "/embed/?of=1,2,3&layout=play": "at most 2",
    }.items():
        assert (answer := client.get(address)).status_code == 400
        assert said in text_of(answer)


def test_the_second_game_is_searched_for_among_those_with_a_filmed_jump(client, made):
    def names(address):
        return [each["name"] for each in client.get(address).json()]

    assert names(f"{GAMES}?q=moon+hoper") == ["Moon Höpper", "Moon Höpper (short hop)"]
    assert names(f"{GAMES}?q=plumber") == names(f"{GAMES}?q=unannounced") == names(f"{GAMES}?q=mistake") == []
    assert names(f"{made.coming.preview_path}{GAMES[1:]}?q=unannounced") == ["Unannounced"]


def test_a_proof_is_played_only_through_its_link_and_a_withdrawn_jump_nowhere(client, made, editor):
    link, number = made.coming.preview_path, made.embargoed.configuration_id
    page = client.get(f"{link}measurements/{number}/v1/play/")
    jump = client.get(re.search('data-jumps="(.*?)"', page.text)[1], {"of": player_on(page)[0]})
    assert jump.json()["settings"]["air_time"]["options"][0]["value"] == 21
    assert made.coming.preview_token not in jump.json()["credit"]
    framed = client.get(f"/embed/?of={number}&layout=play&preview={made.coming.preview_token}")
    assert f'data-jumps="{link}' in framed.text
    assert all("no-store" in each["Cache-Control"] for each in (page, jump, framed))

    review.withdraw(publication=made.slow, editor=editor, notice="Wrong port.")
    slow, cliff = made.slow.configuration_id, made.cliff.configuration_id
    for address, status, player in (
        (f"/measurements/{slow}/play/", 410, None),
        (f"{JUMP}?of={slow}", 410, None),
        (f"/embed/?of={slow}&layout=play", 200, None),
        (f"/embed/fragment/?of={slow}&layout=play", 200, None),
        (f"/embed/?of={slow}+{cliff}&layout=play", 200, (f"{cliff}v2", "")),
        (f"/measurements/{cliff}/play/?with={slow}", 200, (f"{cliff}v2", "")),
    ):
        answer = client.get(address)
        assert (answer.status_code, player_on(answer), "Wrong port." in answer.text) == (status, player, True)


@pytest.mark.django_db
def test_oembed_gives_an_iframe_that_may_read_a_controller(client):
    one, other = (samples.publish(title).configuration_id for title in ('A "<b>', "B"))
    page = client.get(f"/measurements/{one}/play/?with={other}")
    discovered = re.search(r'json\+oembed" href="(.*?)"', page.text)[1]
    offer = client.get(html.unescape(discovered)).json()
    assert offer["title"] == 'Feel the jump of A "<b> and B'
    assert f"/embed/?of={one}+{other}&amp;layout=play" in offer["html"]
    assert 'allow="gamepad' in offer["html"]
    assert '"<b>' not in offer["html"] + page.text
    # An iframe in a sandbox has an origin of its own.
    assert client.get(f"{JUMP}?of={one}", headers={"Origin": "null"})["Access-Control-Allow-Origin"] == "*"
