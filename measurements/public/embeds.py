"""What another site may embed, how an address asks for it, and the markup to paste."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote, urlencode

from django.http import QueryDict
from django.utils.html import format_html

from measurements.charts.comparison import MAX_COMPARED
from measurements.charts.drawing.sheet import SIZES
from measurements.charts.figures import DisplayFigure, display_figure, measured_figures
from measurements.charts.measured import MeasuredGame
from measurements.charts.motion import DisplayQuantity, display_quantity
from measurements.charts.words import FIGURES, HEADLINES, MOTION
from measurements.public.charting import Charted
from measurements.public.embed_heights import (
    PHONE,
    SURROUND,
    chart_height,
    figures_height,
    notice_height,
    player_height,
)
from measurements.public.lookup import Subject
from measurements.public.playable import MAX_PLAYED
from measurements.public.references import BadReference, Reference, parse_references, split_list
from measurements.public.row_builder import SiteUrls
from measurements.snapshot.values import Pool

LAYOUTS = ("figure", "table", "inline", "chart", "play")
MAX_EMBEDDED = 30
MAX_FIGURES = 20
WIDTH = 640
# An iframe on another site may read a controller or copy text only if it is told that it may.
PLAYER_ALLOWS = "gamepad; clipboard-write"


@dataclass(frozen=True)
class Embed:
    references: Sequence[Reference]
    figures: Sequence[str] = ()  # `coyote`, or one part of a window, as in `buffer:changing`
    layout: str = "figure"
    preview: str = ""
    chart: str = ""

    @classmethod
    def asked_by(cls, query: QueryDict) -> "Embed":
        references = parse_references(query.getlist("of"), max_count=MAX_EMBEDDED)
        figures = split_list(query.getlist("figures"))
        chart = query.get("chart", "")
        layout = query.get("layout") or ("chart" if chart else "table" if len(references) > 1 else "figure")
        if not references:
            raise BadReference(
                "Name a measurement in `of`: 12 for the latest version, or 12v3 for one version."
            )
        if layout not in LAYOUTS:
            raise BadReference(f"The layouts are {', '.join(LAYOUTS)}.")
        for figure in figures:
            if figure.partition(":")[0] not in FIGURES and figure not in MOTION:
                raise BadReference(
                    f"There is no figure “{figure[:40]}”. The figures are {', '.join(FIGURES | MOTION)}."
                )
        if len(figures) > MAX_FIGURES:
            raise BadReference(f"Name at most {MAX_FIGURES} figures.")
        if layout == "play" and len(references) > MAX_PLAYED:
            raise BadReference(f"The game swaps between at most {MAX_PLAYED} measurements.")
        if layout not in ("table", "chart", "play") and len(references) > 1:
            raise BadReference("Only a table or a chart shows several measurements.")
        if layout == "chart" and len(references) > MAX_COMPARED:
            raise BadReference(f"A chart compares at most {MAX_COMPARED} measurements.")
        if layout == "inline" and len(figures) != 1:
            raise BadReference("An inline embed shows one figure. Name it in `figures`.")
        return cls(
            references,
            figures,
            layout,
            query.get("preview", ""),
            (chart or "arc") if layout == "chart" else "",
        )

    @property
    def of(self) -> str:
        return " ".join(map(str, self.references))

    @property
    def query(self) -> str:
        settings = {
            "of": self.of,
            "figures": " ".join(self.figures),
            "layout": self.layout,
            "chart": self.chart,
        }
        return urlencode(
            {name: text for name, text in (settings | {"preview": self.preview}).items() if text}
        )

    @property
    def width(self) -> int:
        return SIZES["wide"] if self.layout == "chart" else WIDTH

    def title(self, charted: Charted) -> str:
        if self.layout == "chart" and charted.standing:
            return charted.chart(self.chart).title
        if self.layout == "play":
            return f"Feel the jump of {charted.name}"
        return f"Jump measurements of {charted.name}"

    def height(self, charted: Charted, width: int) -> int:
        if self.layout == "play" and charted.standing:
            gone = (subject for subject in charted.subjects if not subject.pool)
            return player_height(charted.name, width) + sum(self._row_height(each, width) for each in gone)
        if self.layout == "chart" and charted.standing:
            return chart_height(charted.chart(self.chart), width)
        return SURROUND + sum(self._row_height(subject, width) for subject in charted.subjects)

    def _row_height(self, subject: Subject, width: int) -> int:
        if not (subject.snapshot and subject.pool):
            return notice_height(subject.publication.withdrawal.notice, width)
        measured = MeasuredGame.of(subject.snapshot, subject.pool)
        return figures_height(measured, self.cells(subject.pool), self.layout, width)

    def cells(self, pool: Pool) -> Sequence[DisplayFigure | DisplayQuantity]:
        if not self.figures and self.layout != "table":
            return measured_figures(pool, FIGURES)
        named = (figure.partition(":") for figure in self.figures or HEADLINES)
        return [
            display_quantity(pool, key) if key in MOTION else display_figure(pool, key, unquote(part))
            for key, _, part in named
        ]


def iframe(site: SiteUrls, embed: Embed, charted: Charted, title: str, width: int, height: int) -> str:
    """The script fits it to its content. Without that, its style makes it taller on a phone."""
    on_a_phone = (
        embed.height(charted, min(width, SIZES["narrow"])) if height == embed.height(charted, width) else 0
    )
    return format_html(
        '<iframe src="{}?{}" title="{}" width="{}" height="{height}" loading="lazy"{allow} '
        'style="border:0;max-width:100%;height:clamp({height}px,({phone}px - 100vw)*99,{most}px)"></iframe>\n'
        '<script src="{script}" async></script>',
        site.url("embed"),
        embed.query,
        title,
        width,
        height=height,
        allow=format_html(' allow="{}"', PLAYER_ALLOWS) if embed.layout == "play" else "",
        phone=PHONE + 60,
        most=max(height, on_a_phone),
        script=_script(site, embed),
    )


def snippets(site: SiteUrls, embed: Embed, charted: Charted, title: str) -> list[tuple[str, str]]:
    """Each way to embed, by its name."""
    element = format_html(
        '<script src="{script}" async></script>\n'
        '<hangtime-{layout} of="{of}"{chart}><a href="{address}?{query}">{title}</a></hangtime-{layout}>',
        script=_script(site, embed),
        layout=embed.layout,
        of=embed.of,
        chart=embed.chart and format_html(' chart="{}"', embed.chart),
        address=site.url("embed"),
        query=replace(embed, preview="").query,
        title=title,
    )
    framed = iframe(site, embed, charted, title, embed.width, embed.height(charted, embed.width))
    return [("As part of your page", element), ("In an iframe", framed)]


def _script(site: SiteUrls, embed: Embed) -> str:
    return site.url("embed-script") + (f"?preview={embed.preview}" if embed.preview else "")
