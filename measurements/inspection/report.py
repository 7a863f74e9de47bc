"""One HTML file that needs nothing else: the verdict, then what the engine saw."""

import re
from collections.abc import Iterator
from importlib.resources import files
from xml.etree.ElementTree import Element

from measurements.engine.agreement.words import counted
from measurements.engine.refusal import Refusal
from measurements.engine.results import Result
from measurements.inspection import wording
from measurements.inspection.markup import as_html, jpeg_address, table, tag
from measurements.inspection.saved import SavedObservation
from measurements.inspection.setups import AGAIN, found_marks, setup_text

_SHEETS = ("css/site.css", "css/controls.css", "measurements/inspection/inspection.css")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def report_page(
    name: str,
    saved: SavedObservation,
    verdict: Result | Refusal,
    evidence: Element | None,
    notes: list[str],
    tried: bytes | None = None,
) -> str:
    """`name` is the file's. `notes` say what the report lacks or where it came from. `tried` is a JPEG."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", name="color-scheme", content="light dark"),
        tag("title", f"{name} · Hangtime"),
        tag("style", _styles()),
    )
    main = tag(
        "main",
        tag("p", "What Hangtime saw", class_="kicker"),
        tag("h1", name),
        *(_refused(verdict) if isinstance(verdict, Refusal) else _measured(saved, verdict)),
        tag("p", " ".join(notes), class_="small"),
        *_search(saved, tried),
        evidence,
        *_setup(saved),
    )
    return "<!doctype html>\n" + as_html(tag("html", head, tag("body", main), lang="en-GB"))


def summary(result: Result) -> str:
    statuses = [figure.status for figure in result.figures.values()]
    settled = statuses.count("exact") + statuses.count("range")
    findings = counted(len(result.findings), "finding") if result.findings else "no findings"
    return f"{settled} of {counted(len(statuses), 'figure')} settled, with {findings}."


def _refused(refusal: Refusal) -> Iterator[Element]:
    words = (tag("p", tag("strong", "This capture cannot be measured.")), tag("p", refusal.message))
    yield tag("div", *words, class_="notice error", data_refusal=refusal.cause)


def _measured(saved: SavedObservation, result: Result) -> Iterator[Element]:
    yield tag("p", tag("strong", "Measured."), f" {summary(result)}", class_="notice")
    for finding in result.findings:
        lines = tag("ul", *(tag("li", line) for line in finding.evidence)) if finding.evidence else None
        yield tag(
            "div", tag("p", finding.message), lines, class_="notice warning", data_finding=finding.cause
        )
    # A part's indent must outlast HTML's folding of spaces.
    rows = [[str(cell).replace("  ", "\u2003") for cell in row] for row in wording.figure_rows(result)]
    yield table("Figures", wording.FIGURE_HEADINGS, rows) if rows else tag("p", wording.NO_FIGURES)
    yield from (tag("p", remark, class_="small") for remark in wording.figure_remarks(result))
    if result.motion:
        yield table("Motion", wording.MOTION_HEADINGS, wording.motion_rows(result))
    if remark := wording.motion_remark(saved, result):
        yield tag("p", remark, class_="small")


def _search(saved: SavedObservation, jpeg: bytes | None) -> Iterator[Element]:
    if not (saved.tried or jpeg):
        return
    yield tag("h2", "What was tried", id="tried")
    if jpeg:
        about = "The candidates for each mark, outlined on the frames in which they were tried"
        yield tag("img", src=jpeg_address(jpeg), alt=about, class_="tried")
    if saved.tried:
        rows = [(each.name.capitalize(), str(each.frame), each.verdict) for each in saved.tried]
        yield table("What was tried", ("Mark", "Frame", "Verdict"), rows)


def _setup(saved: SavedObservation) -> Iterator[Element]:
    if not saved.inspection:
        return
    yield tag("h2", "The setup", id="setup")
    yield tag("p", f"{found_marks(saved.sought)} {AGAIN}".lstrip())
    yield tag("pre", setup_text(saved.inspection.setup), class_="setup-used")


def _styles() -> str:
    sheets = (files("frontend").joinpath(f"static/{name}").read_text("utf-8") for name in _SHEETS)
    return re.sub(r"@import [^;]*;", "", "".join(sheets))
