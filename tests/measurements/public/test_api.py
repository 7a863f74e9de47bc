import base64
import csv
import io

import pytest

from accounts.services.tokens import issue_token
from measurements.services import issues, review
from tests.measurements.public import addresses, samples

PROBLEM = "application/problem+json"


def results(client, address):
    found, address = [], f"/api/v1/{address}"
    while address:
        page = client.get(address).json()
        found, address = found + page["results"], page["next"]
    return found


def test_every_figure_carries_its_status_unit_definition_version_and_licence(client, made):
    [configuration] = results(client, "configurations/?game=cliff-runner")
    nested = configuration["publication"]["variants"][0]["figures"]["coyote"]
    flat = results(client, "figures/?game=cliff-runner&name=coyote")
    for figures in ([nested, *nested["parts"]], flat):
        assert [(each["status"], each["min"], each["max"]) for each in figures] == [
            *(("range", 4, 7), ("exact", 4, 4), ("exact", 5, 5), ("exact", 7, 7))
        ]
        assert {(each["unit"], each["definition"], each["version"], each["licence"]) for each in figures} == {
            ("game frames", "http://testserver/method/#coyote", 2, "CC-BY-4.0")
        }
    assert len(results(client, configuration["publication"]["trials"].partition("/api/v1/")[2])) == 100
    [typed] = results(client, "figures/?game=old-plumber&name=coyote")
    assert (typed["entered"], typed["entered_trials"]) == (True, [3] * 10)


def test_lists_are_filtered(client, made):
    run = made.cliff.snapshot.pools[0].runs[1].id
    counts = {
        "games/": 6,
        "games/?q=hopper": 1,
        "games/?platform=CONSOLE": 3,
        "games/?issue=1": 2,
        "configurations/?issue=1&platform=handheld": 1,
        "publications/": 7,
        "publications/?versions=latest": 6,
        f"publications/?configuration={made.cliff.configuration_id}&number=1": 1,
        "figures/?name=air_time": 7,
        "figures/?name=air_time&versions=all": 8,
        "figures/?name=air_time&issue=1": 3,
        "figures/?name=air_time&status=exact&at_least=20&at_most=28": 2,
        "figures/?name=buffer&whole=true": 2,
        "figures/?name=buffer&part=changing&discarded=false": 1,
        "figures/?discarded=true": 1,
        "trials/": 248,
        "trials/?kind=walk_off": 2,
        f"trials/?run={run}": 38,
        f"trials/?publication={made.first.pk}&kind=jump": 15,
        "findings/?cause=discarded": 1,
        "findings/?cause=discarded&versions=all": 2,
        "issues/": 1,
        "changes/?kind=withdrawn": 1,
    }
    assert {address: len(results(client, address)) for address in counts} == counts


def test_paging_neither_repeats_nor_skips_while_the_collection_changes(client, made, editor):
    first = client.get("/api/v1/publications/?page_size=3").json()
    review.withdraw(publication=made.first, editor=editor, notice="Wrong.")
    newcomer = samples.publish("Newcomer")
    rest = results(client, first["next"].partition("/api/v1/")[2])
    expected = (made.first, made.cliff, made.moon, made.slow, made.odd, made.typed, made.filmed, newcomer)
    assert [each["id"] for each in first["results"] + rest] == [each.pk for each in expected]


def test_the_feed_of_changes_has_an_embargoed_publication_at_its_release(client, made, editor):
    later = samples.publish("Approved Later")
    seen = results(client, "changes/")[-1]
    assert seen["publication"] == later.pk > made.embargoed.pk
    issues.release_now(issue=made.coming, editor=editor)
    review.withdraw(publication=later, editor=editor, notice="Wrong game.")
    news = results(client, f"changes/?after={seen['id']}")
    assert [(each["kind"], each["publication"], each["notice"]) for each in news] == [
        ("released", made.embargoed.pk, ""),
        ("withdrawn", later.pk, "Wrong game."),
    ]
    assert news[0]["at"] > seen["at"]


# Released CSVs gain no column.
JSON_ONLY = {
    "figures": "advice counted",
    "trials": "motion",
    "games": "other_names year developer engine genre",
    "configurations": "merged",
}


def test_every_list_comes_as_csv_with_the_same_fields(client, made):
    for name in addresses.LISTS:
        as_json = client.get(f"/api/v1/{name}/?page_size=2").json()
        as_csv = client.get(f"/api/v1/{name}/?page_size=2", headers={"Accept": "text/csv"})
        json_only = JSON_ONLY.get(name, "").split()
        assert [list(row) for row in csv.DictReader(io.StringIO(as_csv.text))] == [
            [field for field in record if field not in json_only] for record in as_json["results"]
        ]
        assert (f'<{as_json["next"]}>; rel="next"' in as_csv["Link"]) == (name != "issues")
    empty = client.get("/api/v1/figures/?game=none&format=csv").text
    assert (
        empty == client.get(f"{made.cliff.get_absolute_url()}figures.csv").text.splitlines(keepends=True)[0]
    )


def test_an_etag_holds_until_something_changes(client, made):
    asked = {"If-None-Match": client.get("/api/v1/games/")["ETag"]}
    assert client.get("/api/v1/games/", headers=asked).status_code == 304
    samples.publish("Newcomer")
    assert client.get("/api/v1/games/", headers=asked).status_code == 200


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("address", "status", "said"),
    [
        ("figures/?status=mean", 400, "status: Use one of: exact, range, open, disagree."),
        ("figures/?status=mean&format=csv", 400, "status: Use one of"),
        ("figures/?gmae=leap", 400, "gmae: No such parameter. Use: q, game,"),
        ("trials/?run=99999999999999999999", 400, "run: Ensure this value is less than"),
        ("games/?page_size=0", 400, "page_size: Give a whole number from 1 to 200."),
        ("games/?cursor=%25", 400, "cursor: Use the `next`"),
        (f"games/?cursor={base64.b64encode(b'p=abc').decode()}", 400, "cursor: Use the `next`"),
        ("games/?format=xml", 406, "This route has these formats: json, csv."),
        ("games/nothing/", 404, "Nothing is published at this address."),
        ("publications/99999999999999999999/", 404, "There is no such route."),
        ("runs/", 401, "credentials"),
    ],
)
def test_errors_are_problem_details(client, address, status, said):
    response = client.get(f"/api/v1/{address}")
    assert (response.status_code, response["Content-Type"], response.json()["status"]) == (
        status,
        PROBLEM,
        status,
    )
    assert said in response.json()["detail"]


@pytest.mark.django_db
def test_a_server_error_is_a_problem_too(client, monkeypatch):
    monkeypatch.setattr("measurements.public.api.views.SiteUrls", None)
    client.raise_request_exception = False
    response = client.get("/api/v1/games/")
    assert (response.status_code, response["Content-Type"]) == (500, PROBLEM)


def test_the_rate_limit_is_by_address_or_by_account(client, contributor, settings):
    settings.API_ANONYMOUS_RATE, settings.API_ACCOUNT_RATE = 2, 3
    answers = [client.get("/api/v1/games/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert (answers[2]["Content-Type"], 0 < int(answers[2]["Retry-After"]) <= 60) == (PROBLEM, True)
    assert client.get("/api/v1/games/", headers={"X-Forwarded-For": "192.0.2.9"}).status_code == 429
    assert client.get("/api/v1/games/", REMOTE_ADDR="192.0.2.1").status_code == 200
    token = {"Authorization": f"Bearer {issue_token(user=contributor, name='script')}"}
    assert [client.get("/api/v1/games/", headers=token).status_code for _ in range(4)] == [200, 200, 200, 429]


def test_any_origin_may_read_but_never_with_credentials(client, made):
    origin = {"Origin": "https://quarterly.example"}
    readable = (
        "/api/v1/figures/",
        "/api/v1/nothing/",
        "/embed.js",
        f"{made.cliff.get_absolute_url()}figures.csv",
    )
    for address in readable:
        response = client.get(address, headers=origin)
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response
        assert "ETag" in response["Access-Control-Expose-Headers"]
    for address in (made.coming.preview_path, "/accounts/login/"):
        assert "Access-Control-Allow-Origin" not in client.get(address, headers=origin)
    asked = client.options("/api/v1/runs/", headers=origin | {"Access-Control-Request-Method": "POST"})
    assert asked["Access-Control-Allow-Methods"] == "GET, HEAD, OPTIONS"
    assert "authorization" not in asked["Access-Control-Allow-Headers"]
