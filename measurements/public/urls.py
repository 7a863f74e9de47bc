from django.urls import include, path, re_path

from measurements.public.routes import LATEST, PREVIEW, VERSION
from measurements.public.views import (
    browsing,
    charts,
    comparing,
    embedding,
    explaining,
    feeds,
    files,
    issues,
    playing,
    publications,
    typical,
)

FILE = "<slug:name>.<slug:extension>"
CHART = "charts/<slug:name>/"
# Each of these is also beneath an issue's preview link, with `preview-` before its name.
PREVIEWED = [
    ("compare/", comparing.compare, "compare"),
    ("compare/" + FILE, charts.compared_file, "compare-file"),
    ("compare/" + CHART, charts.page, "compare-chart"),
    (VERSION, publications.publication_page, "publication"),
    (VERSION + FILE, files.file, "publication-file"),
    (VERSION + CHART, charts.page, "publication-chart"),
    (VERSION + "play/", playing.page, "publication-play"),
    ("measurements/play/jump.json", playing.jump, "play-jump"),
    ("measurements/play/games.json", playing.games, "play-games"),
]

urlpatterns = [
    path("", browsing.home, name="home"),
    path("", include("measurements.public.collection_urls")),
    re_path(r"^games/(?P<slug>[-\w]+)/\Z", browsing.game, name="game"),
    path("typical/", typical.page, name="typical"),
    path("typical/" + FILE, typical.file, name="typical-file"),
    path("method/", explaining.method, name="method"),
    path("issues/", issues.issues, name="issues"),
    path("issues/<serial:number>/", issues.issue, name="issue"),
    path("issues/<serial:number>/package.zip", issues.package, name="issue-package"),
    path(LATEST, publications.publication_page, name="configuration"),
    path(LATEST + FILE, files.file, name="configuration-file"),
    path(LATEST + CHART, charts.page, name="configuration-chart"),
    path(LATEST + "play/", playing.page, name="configuration-play"),
    *(path(route, view, name=name) for route, view, name in PREVIEWED),
    path("", include("measurements.public.still_urls")),
    path(PREVIEW, issues.preview, name="preview"),
    path(PREVIEW + "package.zip", issues.preview_package, name="preview-package"),
    *(path(PREVIEW + route, view, name=f"preview-{name}") for route, view, name in PREVIEWED),
    path("embed.js", embedding.script, name="embed-script"),
    path("embed/font-<serial:weight>.woff2", embedding.font, name="embed-font"),
    path("embed/", embedding.framed, name="embed"),
    path("embed/fragment/", embedding.fragment, name="embed-fragment"),
    path("oembed/", embedding.oembed, name="oembed"),
    path("feed.atom", feeds.feed, name="feed"),
    path("robots.txt", feeds.robots, name="robots"),
]
