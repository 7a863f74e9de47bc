"""At least one address for every public route, in `samples.collection`."""

from django.urls import reverse

from measurements.public.api.urls import urlpatterns as api_routes
from measurements.public.urls import urlpatterns as page_routes

FILES = (
    "figures.csv",
    "trials.csv",
    "findings.csv",
    "motion.csv",
    "trial-motion.csv",
    "package.zip",
    "card.png",
    "citation.bib",
    "arc.svg",
    "charts/timeline/",
    "play/",
)
LISTS = (
    "games",
    "configurations",
    "publications",
    "figures",
    "motion",
    "trials",
    "findings",
    "issues",
    "changes",
)


def _names(routes):
    for route in routes:
        yield from _names(route.url_patterns) if hasattr(route, "url_patterns") else [route.name]


ROUTES = set(_names((*page_routes, *api_routes)))


def of_publication(publication):
    """Where one version's figures would be, if it were public."""
    number, version = publication.configuration_id, publication.get_absolute_url()
    latest = reverse("configuration", args=[number])
    runs = [run for pool in publication.snapshot.pools for run in pool.runs if run.stills_are_public]
    return [
        *(page + name for page in (version, latest) for name in ("", *FILES)),
        *(
            f"{version}stills/{run.id}-{still.frame}.jpg"
            for run in runs
            for still in (run.ledge, *run.evidence)
            if still
        ),
        reverse("game", args=[publication.configuration.game.slug]),
        f"/compare/?of={number}",
        f"/compare/timeline.svg?of={number}",
        f"/compare/charts/arc/?of={number}",
        f"/embed/fragment/?of={number}&chart=timeline",
        f"/measurements/play/jump.json?of={number}",
        f"/embed/?of={number}&layout=play",
        f"/embed/fragment/?of={number}&layout=play",
        f"/oembed/?url=http://testserver{version}play/",
        f"/embed/?of={number}",
        f"/embed/fragment/?of={number}v{publication.number}",
        f"/oembed/?url=http://testserver{version}",
        f"/api/v1/games/{publication.configuration.game.slug}/",
        f"/api/v1/configurations/{number}/",
        f"/api/v1/publications/{publication.pk}/",
    ]


def of_collection():
    """Everything that lists, counts, searches or exports."""
    return [
        *("/", "/games/", "/compare/", "/method/", "/issues/", "/issues/1/", "/embed.js", "/robots.txt"),
        *("/typical/", "/typical/air_time.svg", "/embed/font-400.woff2"),
        *("/collection/", "/collection/package.zip", "/collection/citation.ris", "/feed.atom"),
        *(f"/collection/{name}.csv" for name in ("games", "figures", "trials", "findings", "entries")),
        *("/sitemap.xml", "/sitemap-pages.xml", "/sitemap-games.xml", "/sitemap-measurements.xml"),
        *("/games/?q=un", "/games/?issue=2", "/games/?sort=-air_time", "/compare/?q=un"),
        *("/measurements/play/games.json", "/measurements/play/games.json?q=un"),
        *("/api/v1/", "/api/v1/issues/1/", "/api/v1/trials/?issue=2", "/api/v1/figures/?versions=all&q=un"),
        *(f"/api/v1/{name}/?page_size=200&format={form}" for name in LISTS for form in ("json", "csv")),
    ]
