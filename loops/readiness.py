"""What stands between a page and its publication."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from loops.editions import Edition
from loops.exports.files import files
from loops.layout import FIXED_ANCHORS, anchors
from loops.links import is_served, on_site
from loops.models import Chapter, Page
from loops.pages import has_loop, page_edition
from loops.prose import Prose, facts_quoted
from publishing.references import REFERENCE_FORMATS


def obstacles(page: Page, *, origin: str) -> list[str]:
    if not has_loop(page):
        return ["The sequence has no frames yet."]
    edition = page_edition(page, origin=origin, imprint="the imprint")
    chapters = list(page.chapters.all())
    found = [*_credits(page, edition), *_names(page, edition, chapters), *_links(edition, chapters)]
    return list(dict.fromkeys(found))


def _credits(page: Page, edition: Edition) -> Iterator[str]:
    credits = [("The loop", edition.exhibit.credit)]
    credits += [(f"The illustration “{plate.name}”", plate.credit) for plate in page.plates.all()]
    for owner, credit in credits:
        if missing := credit.missing():
            yield f"{owner} is not fully credited. Missing: {', '.join(missing)}."
    if page.kind == Page.Kind.PICTURES and not page.alt:
        yield "The loop has no alt text."


def _names(page: Page, edition: Edition, chapters: list[Chapter]) -> Iterator[str]:
    exhibit = edition.exhibit
    facts = facts_quoted(" ".join([page.summary, page.card_source, page.card_year]))
    for chapter in chapters:
        prose, place = Prose(chapter.body), f"“{chapter.heading}”"
        facts += [*facts_quoted(chapter.heading), *prose.facts]
        if prose.has_images:
            yield f"{place} has a Markdown image, which cannot carry a credit. Add it as an illustration."
        for name in prose.figures:
            if name not in exhibit.figures:
                yield f"{place} places [[{name}]], but this page has only: {', '.join(exhibit.figures)}."
        for name in prose.misplaced_figures:
            yield f"In {place}, [[{name}]] needs a line of its own, with a blank line above and below."
    placed = {name for chapter in chapters for name in Prose(chapter.body).figures}
    for name in (plate.name for plate in page.plates.all()):
        if name not in placed:
            yield f"The illustration “{name}” would not show. Place it with [[{name}]], or remove it."
    for fact in facts:
        if fact not in exhibit.facts:
            yield f"The text quotes {{{{{fact}}}}}, which is not one of this loop's numbers."


def _links(edition: Edition, chapters: list[Chapter]) -> Iterator[str]:
    url = edition.work.url
    links = [link for chapter in chapters for link in Prose(chapter.body).links]
    links += [address for _, address in edition.sources if address]
    links += [
        (figure.credit or edition.exhibit.credit).source_url for figure in edition.exhibit.figures.values()
    ]
    # A draft is hidden from readers, so its own addresses are looked up and not asked for.
    own = {"", "print/", *files(edition), *(f"citation.{extension}" for extension in REFERENCE_FORMATS)}
    for link in dict.fromkeys(links):
        if not (target := on_site(link, url)):
            continue
        name = target.path.removeprefix(urlsplit(url).path)
        if name == "":
            exists = target.fragment in ("", *FIXED_ANCHORS, *anchors(chapters))
        else:
            exists = name in own or is_served(target)
        if not exists:
            yield f"The link to {link} leads to nothing that a reader can open."
