import html
import re

from tests.measurements.public import samples
from tests.support.pages import text_of


def test_an_embed_is_pinned_or_follows_the_latest(client, made):
    number = made.cliff.configuration_id

    def said(query):
        return text_of(client.get(f"/embed/fragment/?{query}"))

    assert said(f"of={number}&figures=coyote&layout=inline") == "4–7 frames (varies with speed)"
    assert (
        said(f"of={number}v1&figures=coyote&layout=inline")
        == "4–6 frames (varies with speed) (since superseded)"
    )
    assert said(f"of={number}&figures=coyote:slow&layout=inline") == "4 frames"
    assert said(f"of={number}&figures=buffer:changing&layout=inline") == "Discarded"
    assert said(f"of={number}&figures=buffer:upside_down&layout=inline") == "Not measured"
    assert said(f"of={made.typed.configuration_id}&figures=air_time") == (
        "Air time 29 frames (not settled yet) (entered by an editor) 483 ms "
        "Old Plumber Cartridge · 60 fps · version 1 Weight And Momentum , CC BY 4.0"
    )
    table = said(f"of={number} {made.moon.configuration_id}:short%2520hop&figures=air_time,buffer")
    assert table.startswith("Game Air time Jump buffer Cliff Runner")
    assert "short hop · version 1 15 frames 250 ms Not measured" in table
    samples.publish("Cliff Runner", samples.complete())
    assert said(f"of={number}&figures=coyote&layout=inline") == "5 frames"


def test_a_mistake_in_an_embed_is_explained_in_plain_text(client, db):
    refusals = {
        "": "Name a measurement",
        "of=1&figures=height": "There is no figure “height”. The figures are input_to_rise,",
        "of=1&layout=pie": "The layouts are figure, table, inline, chart, play.",
        "of=1,2&layout=figure": "Only a table or a chart shows several",
        "of=1&layout=inline": "shows one figure",
        "of=1,2,3,4,5,6,7&chart=arc": "A chart compares at most 6",
        "of=1&chart=arc&size=poster": "There is no size “poster”. The choices are wide and narrow.",
        "of=<b>": "“<b>” names no measurement",
    }
    for query, said in refusals.items():
        response = client.get(f"/embed/fragment/?{query}")
        assert (response.status_code, response["Content-Type"]) == (400, "text/plain; charset=utf-8")
        assert said in response.text
    assert "“&lt;b&gt;” names no measurement" in client.get("/embed/?of=<b>").text


def test_only_the_embed_may_be_framed(client, made):
    framed, page = client.get(f"/embed/?of={made.cliff.configuration_id}"), client.get("/games/")
    assert "X-Frame-Options" not in framed
    assert "frame-ancestors" not in framed["Content-Security-Policy"]
    assert "default-src 'self'" in framed["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]


def test_oembed_is_discovered_from_a_page_and_gives_an_iframe(client, made):
    number = made.cliff.configuration_id

    def framed(reply):
        return text_of(client.get(html.unescape(re.search(r'src="([^"]*)"', reply["html"])[1])))

    pages = {
        f"/measurements/{number}/": "4–7 frames",
        made.first.get_absolute_url(): "4–6 frames",
        f"/compare/?of={number}&of={made.moon.configuration_id}:short%2520hop": "short hop",
    }
    for page, said in pages.items():
        link = re.search(r'json\+oembed" href="([^"]*)"', client.get(page).text)[1]
        reply = client.get(f"{html.unescape(link)}&maxwidth=300").json()
        assert (reply["version"], reply["type"], reply["width"]) == ("1.0", "rich", 300)
        assert said in framed(reply)
    one = client.get("/oembed/", {"url": f"http://testserver/measurements/{number}#air_time"}).json()
    assert framed(one).startswith("Jump measurements Air time 28 frames 467 ms Cliff Runner")


def test_oembed_refuses_what_is_not_a_measurement_here(client, made):
    here = f"http://testserver{made.cliff.get_absolute_url()}"
    asked = [
        ({"url": here, "format": "xml"}, 501),
        ({"url": here, "maxwidth": "wide"}, 400),
        ({}, 400),
        ({"url": here.replace("testserver", "elsewhere.example")}, 404),
        ({"url": "http://testserver/method/"}, 404),
        ({"url": "http://["}, 404),
    ]
    assert [(query, client.get("/oembed/", query).status_code) for query, _ in asked] == asked


def test_an_embed_carries_the_finding_that_explains_its_figures(client, made):
    number = samples.with_timestep("Fifty").configuration_id

    def said(query):
        return text_of(client.get(f"/embed/fragment/?{query}"))

    for query in ("", "&layout=table", "&figures=air_time", "&chart=arc", "&chart=timeline"):
        shown = said(f"of={number}{query}")
        assert "trials disagree" in shown
        assert "physics runs at about 50 Hz while its picture runs at 60 frames a second" in shown
        assert "The editors say: A port from Europe." in shown
    assert said(f"of={number}&figures=air_time&layout=inline") == (
        "28–29 frames (trials disagree) (the physics runs at about 50 Hz)"
    )
    cliff = made.cliff.configuration_id
    assert "longer when the character runs faster" in said(f"of={cliff}&figures=coyote")
    assert "faster" not in said(f"of={cliff}&figures=air_time")


def test_oembed_gives_a_chart_for_its_page_or_its_file_and_keeps_the_variant(client, made):
    moon, cliff = made.moon.get_absolute_url(), made.cliff.configuration_id
    titles = {
        f"{moon}charts/arc/?variant=short+hop": "One jump in Moon Höpper (short hop), frame by frame",
        f"{moon}coyote.png": "Moon Höpper has no coyote window",
        f"/compare/charts/arc/?of={cliff},{made.slow.configuration_id}": "How high and how long",
        f"{made.coming.preview_path}{made.embargoed.get_absolute_url()[1:]}charts/arc/": "One jump in Unann",
    }
    for address, title in titles.items():
        reply = client.get("/oembed/", {"url": f"http://testserver{address}"}).json()
        assert reply["title"].startswith(title)
        assert title in text_of(client.get(html.unescape(re.search(r'src="([^"]*)"', reply["html"])[1])))
    for address in (
        f"{moon}figures.csv",
        f"{moon}charts/pie/",
        f"{made.embargoed.get_absolute_url()}arc.svg",
    ):
        assert client.get("/oembed/", {"url": f"http://testserver{address}"}).status_code == 404
