"""What a site answers at every address that it links to, in a form that a later release can be held to."""

import hashlib
import html
import io
import json
import re
import zipfile
from urllib.parse import urljoin, urlsplit

from tests.support.pages import text_of

ORIGIN = "http://localhost"
START = """
    / /feed.atom /sitemap.xml /robots.txt /api/v1/ /api/v1/figures/?versions=all /api/v1/trials/?versions=all
    /api/v1/figures/?format=csv /api/v1/findings/?format=csv /compare/?of=1,2 /embed/fragment/?of=1,2
    /embed/fragment/?of=1 /embed/fragment/?of=1v1&layout=inline&figures=buffer:none
""".split()  # noqa: SIM905
START_SIGNED_IN = """
    /runs/ /check/ /review/?state=any /operations/ /api/v1/account/ /api/v1/account/configurations/
    /api/v1/account/notices/ /api/v1/runs/ /api/v1/review/runs/ /api/v1/review/publications/
    /api/v1/review/issues/ /api/v1/review/invitations/
""".split()  # noqa: SIM905
# Others' pages, what is slow to draw or needs a worker, and searches, of which there is no end.
NOT_FOLLOWED = re.compile(
    r"^/(static|admin|accounts/(?!profile|invitations)|api/v1/(schema|docs))|/(print|make|frames)/"
    r"|/charts/|^/(measurements|preview|typical|collection)/.*\.(svg|pdf|png|xlsx)$|-jump\.jpg$"
    r"|^/(issues|preview)/[^/]+/package"
    r"|^/animation-loops/.*\.(gif|png|mp4|svg|zip)$|^/(games|upload)/\?|/compare/\?"
)
DOWNLOAD = re.compile(r"/(measurements|collection)/.*\.(csv|zip|jpg)|/runs/\d+/setup\.json")
FROZEN_PAGE = re.compile(r"/measurements/\d+/(v\d+/)?|/embed/.*")


def crawl(get, start, known=()):
    """Each address reached from `start` with its response, leaving out those in `known`."""
    waiting, seen = list(start), {*start, *known}
    while waiting:
        response = get(path := waiting.pop(0))
        yield path, response
        for link in _links(path, response):
            if link not in seen and not NOT_FOLLOWED.search(link):
                seen.add(link)
                waiting.append(link)


def summary(path, response):
    """All of an API reply and of a download. Pages may be redesigned, but keep their published figures."""
    kept = {"status": response.status_code}
    if path.startswith("/api/") and "json" in response.headers.get("Content-Type", ""):
        kept["json"] = json.loads(response.content)
        if isinstance(kept["json"], dict):
            kept["json"].pop("result", None)  # a run's figures are worked out anew, by the engine of the day
    elif response.status_code == 200 and (DOWNLOAD.fullmatch(path) or "format=csv" in path):
        kept["sha256"] = {name: hashlib.sha256(file).hexdigest() for name, file in files_in(response).items()}
    elif re.fullmatch(r"/check/\d+/", path):
        kept["grades"] = re.findall(r'data-grade="(\w+)"', response.text)
    elif FROZEN_PAGE.fullmatch(path):
        kept["figures"] = sorted(set(re.findall(r"\b\d+(?:–\d+| to \d+)? frames?\b", text_of(response))))
    return kept


def files_in(response):
    """A package's files, since another build of zlib may pack them differently."""
    if response.headers["Content-Type"] != "application/zip":
        return {"": response.content}
    with zipfile.ZipFile(io.BytesIO(response.content)) as package:
        return {name: package.read(name) for name in package.namelist()}


def _links(path, response):
    if not re.search("html|json|xml", response.headers.get("Content-Type", "")):
        return
    pattern = rf'(?:href|src)="([^"]*)"|"({ORIGIN}/[^"\\]*)|<loc>([^<]*)<'
    for groups in re.findall(pattern, response.text):
        address = urlsplit(urljoin(ORIGIN + path, html.unescape("".join(groups))))
        if f"{address.scheme}://{address.netloc}" == ORIGIN:
            yield address.path + (address.query and f"?{address.query}")
