"""Each address takes the same number of queries, however much it shows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.measurements.public import samples

QUERIES = {
    "/": 7,
    "/games/": 6,
    "/games/?figure=coyote&shows=buffer&issue=1&sort=-air_time": 6,
    "/games/?q=clif+runer": 7,
    "/games/cliff-runner/": 11,
    "/measurements/{cliff}/": 7,
    "/measurements/{cliff}/package.zip": 4,
    "/measurements/{cliff}/play/": 3,
    "/measurements/play/jump.json?of={cliff}": 3,
    "/measurements/play/games.json": 3,
    "/compare/?of={several}": 6,
    "/embed/?of={several}": 3,
    "/issues/": 3,
    "/issues/1/": 7,
    "{preview}": 4,
    "/collection/": 3,
    "/feed.atom": 4,
    "/sitemap.xml": 5,
    "/sitemap-measurements.xml": 2,
    "/api/v1/games/": 2,
    "/api/v1/configurations/": 5,
    "/api/v1/publications/": 2,
    "/api/v1/figures/?name=air_time": 2,
    "/api/v1/findings/": 2,
    "/api/v1/trials/?kind=walk_off": 2,
    "/api/v1/issues/": 1,
    "/api/v1/changes/": 2,
}


def test_query_counts_are_constant(client, made):
    def counts(several):
        client.get("/collection/")  # the first reader after a change works out the counts for everyone
        client.get("/games/?q=cliff")  # and reads the names
        found = {}
        for address in QUERIES:
            filled = address.format(
                cliff=made.cliff.configuration_id,
                several=",".join(str(each.configuration_id) for each in several),
                preview=made.coming.preview_path,
            )
            with CaptureQueriesContext(connection) as queries:
                assert client.get(filled).status_code == 200
            found[address] = len(queries)
        return found

    assert counts([made.cliff, made.moon]) == QUERIES
    readings = samples.complete(changing=None)
    more = [samples.publish("Cliff Runner", readings, version=f"1.{n}", issue=made.out) for n in range(5)]
    for number in range(3):
        samples.publish("Cliff Runner", readings, editor=made.cliff.editor, issue=made.out)
        samples.publish(f"Coming {number}", issue=made.coming)
    assert counts(more) == QUERIES
