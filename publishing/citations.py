"""A work's citation in the site's own style, MLA 9, APA 7 and Chicago 17 (bibliography)."""

import datetime
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from publishing.text import MONTHS, long_date, one_line, sentence
from publishing.works import Author, Work

_MLA_MONTHS = (
    "Jan.", "Feb.", "Mar.", "Apr.", "May", "June", "July", "Aug.", "Sept.", "Oct.", "Nov.", "Dec.",
)  # fmt: skip


@dataclass(frozen=True)
class Span:
    text: str
    role: Literal["plain", "italic", "address", "accessed"] = "plain"


@dataclass(frozen=True)
class Citation:
    style: str
    label: str
    spans: tuple[Span, ...]

    @property
    def text(self) -> str:
        return one_line("".join(span.text for span in self.spans))


_Parts = list[str | Span]


def citations(work: Work, accessed: datetime.date) -> list[Citation]:
    styles: list[tuple[str, str, Callable[[Work, datetime.date], _Parts]]] = [
        ("plain", "Plain", _plain),
        ("mla", "MLA", _mla),
        ("apa", "APA", _apa),
        ("chicago", "Chicago", _chicago),
    ]
    return [
        Citation(
            style, label, tuple(Span(p) if isinstance(p, str) else p for p in write(work, accessed) if p)
        )
        for style, label, write in styles
    ]


def _plain(work: Work, accessed: datetime.date) -> _Parts:
    return [
        f"{sentence(_listed([str(author) for author in work.creators], 'and'))} {_quoted(work.title)} ",
        Span(work.site, "italic"),
        work.version and f", version {work.version}",
        f", {long_date(work.published)}, " if work.published else ", ",
        Span(work.url, "address"),
        ". Accessed ",
        Span(long_date(accessed), "accessed"),
        ".",
    ]


def _mla(work: Work, accessed: datetime.date) -> _Parts:
    def date(day: datetime.date) -> str:
        return f"{day.day} {_MLA_MONTHS[day.month - 1]} {day.year}"

    names = _first_inverted(work) if len(work.creators) < 3 else f"{work.creators[0].inverted}, et al."
    return [
        # MLA leaves out an author that is also the publisher.
        "" if work.is_by_site else f"{sentence(names)} ",
        f"{_quoted(work.title)} ",
        Span(work.site, "italic"),
        work.version and f", version {work.version}",
        f", {date(work.published)}, " if work.published else ", ",
        Span(work.url, "address"),
        ". Accessed ",
        Span(date(accessed), "accessed"),
        ".",
    ]


def _apa(work: Work, accessed: datetime.date) -> _Parts:
    names = [_with_initials(author) for author in work.creators]
    is_dataset = work.kind == "dataset"
    day = work.published
    date = "n.d." if not day else day.year if is_dataset else f"{day.year}, {MONTHS[day.month - 1]} {day.day}"
    notes = (work.version and f" (Version {work.version})") + (" [Data set]" if is_dataset else "")
    return [
        f"{sentence(_listed(names, '&', comma=any(a.given for a in work.creators)))} ({date}). ",
        Span(work.title, "italic"),
        f"{notes}. " if notes or sentence(work.title) != work.title else " ",
        # APA leaves out a site that is also the author.
        "" if work.is_by_site else f"{sentence(work.site)} ",
        "Retrieved ",
        Span(_month_first(accessed), "accessed"),
        ", from ",
        Span(work.url, "address"),
    ]


def _chicago(work: Work, accessed: datetime.date) -> _Parts:
    return [
        f"{sentence(_first_inverted(work))} {_quoted(work.title)} ",
        work.version and f"Version {work.version}. ",
        "" if work.is_by_site else f"{sentence(work.site)} ",
        f"{_month_first(work.published)}. " if work.published else "",
        "Accessed ",
        Span(_month_first(accessed), "accessed"),
        ". ",
        Span(work.url, "address"),
        ".",
    ]


def _quoted(title: str) -> str:
    inner = re.sub(r'"([^"]*)"', r"‘\1’", title).replace("“", "‘").replace("”", "’")
    return f"“{sentence(inner)}”"


def _month_first(day: datetime.date) -> str:
    return f"{MONTHS[day.month - 1]} {day.day}, {day.year}"


def _first_inverted(work: Work) -> str:
    first, *others = work.creators
    return _listed([first.inverted, *map(str, others)], "and", comma=bool(first.given))


def _with_initials(author: Author) -> str:
    initials = " ".join(
        "-".join(f"{part[0]}." for part in name.split("-") if part)
        for name in author.given.replace(".", " ").split()
    )
    return f"{author.name}, {initials}" if initials else author.name


def _listed(names: list[str], conjunction: str, *, comma: bool = False) -> str:
    if len(names) == 1:
        return names[0]
    return f"{', '.join(names[:-1])}{',' if comma or len(names) > 2 else ''} {conjunction} {names[-1]}"
