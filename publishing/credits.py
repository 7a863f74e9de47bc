from dataclasses import dataclass

from publishing.licences import PUBLIC_DOMAIN, Licence
from publishing.text import one_line, sentence

GENERATED_LABEL = "Generated illustration, not a photograph or a record"


@dataclass(frozen=True)
class Credit:
    """Who made a figure and on what terms. A draft's credit may have gaps, which `missing` lists."""

    title: str
    author: str
    source_url: str
    licence: Licence | None
    modified: str
    public_domain_reason: str = ""
    generated: bool = False

    def missing(self) -> list[str]:
        parts = {
            "title": self.title,
            "author": self.author,
            "source link": self.source_url,
            "licence": self.licence,
            "what was modified": self.modified,
            "why it is in the public domain": self.licence != PUBLIC_DOMAIN or self.public_domain_reason,
        }
        return [name for name, value in parts.items() if not value]

    @property
    def notes(self) -> str:
        """What follows the licence."""
        reason = self.public_domain_reason if self.licence == PUBLIC_DOMAIN else ""
        modified = self.modified and f"Modified: {self.modified}"
        return " ".join(sentence(note) for note in (reason, modified) if note)

    @property
    def text(self) -> str:
        """The whole credit on one line, for places that cannot hold a link."""
        label = sentence(GENERATED_LABEL) if self.generated else ""
        licence = f"{self.licence.name} ({self.licence.url})." if self.licence else ""
        by = sentence(f"“{self.title}” by {self.author}")
        return one_line(f"{label} {by} {licence} {self.notes} Source: {self.source_url}")
