from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from loops.models import Page, Section


class LoopSitemap(Sitemap[str]):
    """Measured jumps are reached through their index, since listing them reads every publication."""

    def items(self) -> list[str]:
        pages = Page.objects.filter(is_published=True)
        sections = Section.objects.filter(pk__in=pages.values("section"))
        return [
            *(reverse(f"loops:{name}") for name in ("index", "make", "jumps")),
            *(section.get_absolute_url() for section in sections),
            *(page.get_absolute_url() for page in pages),
        ]

    def location(self, item: str) -> str:
        return item
