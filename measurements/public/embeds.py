"""What another site may embed, how an address asks for it, and the markup to paste."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote, urlencode

from django.http import QueryDict
from django.utils.html import format_html

from measurements.charts.figures import DisplayFigure, display_figure, measured_figures
from measurements.charts.motion import DisplayQuantity, display_quantity
from measurements.charts.words import FIGURES, HEADLINES, MOTION
from measurements.models import Publication
from measurements.public.lookup import Lookup
from measurements.public.references import BadReference, Reference, parse_references, split_list
from measurements.public.row_builder import SiteUrls
from measurements.public.works import subject
from measurements.snapshot.values import Pool

LAYOUTS = ("figure", "table", "inline")
MAX_EMBEDDED = 30
MAX_FIGURES = 20
WIDTH = 640


@dataclass(frozen=True)
class Embed:
    references: Sequence[Reference]
    figures: Sequence[str] = ()  # `coyote`, or one part of a window, as in `buffer:changing`
    layout: str = "figure"
    preview: str = ""

    @classmethod
    def asked_by(cls, query: QueryDict) -> "Embed":
        references = parse_references(query.getlist("of"), max_count=MAX_EMBEDDED)
        figures = split_list(query.getlist("figures"))
        layout = query.get("layout") or ("table" if len(references) > 1 else "figure")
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
        if layout != "table" and len(references) > 1:
            raise BadReference("Only a table shows several measurements.")
        if layout == "inline" and len(figures) != 1:
            raise BadReference("An inline embed shows one figure. Name it in `figures`.")
        return cls(references, figures, layout, query.get("preview", ""))

    @property
    def of(self) -> str:
        return " ".join(map(str, self.references))

    @property
    def query(self) -> str:
        settings = {"of": self.of, "figures": " ".join(self.figures), "layout": self.layout}
        return urlencode(
            {name: text for name, text in (settings | {"preview": self.preview}).items() if text}
        )

    @property
    def height(self) -> int:
        """An iframe cannot fit itself to its content, so this errs on the tall side."""
        if self.layout == "table":
            return 130 + 85 * len(self.references)
        return 90 + sum(150 if name in ("coyote", "buffer") else 45 for name in self.figures or FIGURES)

    def cells(self, pool: Pool) -> Sequence[DisplayFigure | DisplayQuantity]:
        if not self.figures and self.layout != "table":
            return measured_figures(pool, FIGURES)
        named = (figure.partition(":") for figure in self.figures or HEADLINES)
        return [
            display_quantity(pool, key) if key in MOTION else display_figure(pool, key, unquote(part))
            for key, _, part in named
        ]


def iframe(site: SiteUrls, embed: Embed, title: str, width: int = WIDTH, height: int | None = None) -> str:
    return format_html(
        '<iframe src="{}?{}" title="{}" width="{}" height="{}" '
        'style="border:0;max-width:100%" loading="lazy"></iframe>',
        site.url("embed"),
        embed.query,
        title,
        width,
        height or embed.height,
    )


def snippets(site: SiteUrls, embed: Embed, title: str) -> list[tuple[str, str]]:
    """Each way to embed, by its name."""
    script = site.url("embed-script") + (f"?preview={embed.preview}" if embed.preview else "")
    element = format_html(
        '<script src="{script}" async></script>\n'
        '<hangtime-{layout} of="{of}"><a href="{address}?{query}">{title}</a></hangtime-{layout}>',
        script=script,
        layout=embed.layout,
        of=embed.of,
        address=site.url("embed"),
        query=replace(embed, preview="").query,
        title=title,
    )
    return [("Styled by your page", element), ("In an iframe", iframe(site, embed, title))]


def offers(
    site: SiteUrls, publication: Publication, lookup: Lookup
) -> list[tuple[str, Embed, list[tuple[str, str]]]]:
    """For each variant: its name, and the embed that is pinned to this version."""
    token = lookup.preview.preview_token if lookup.preview else ""
    title = f"Jump measurements of {subject(publication.snapshot)}"
    embeds = {
        pool.variant: Embed(
            [Reference(publication.configuration_id, publication.number, pool.variant)], preview=token
        )
        for pool in publication.snapshot.pools
    }
    return [(variant, embed, snippets(site, embed, title)) for variant, embed in embeds.items()]
