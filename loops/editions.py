"""An exhibit at its address, with the details that citations and downloads need."""

from collections.abc import Sequence
from dataclasses import dataclass

from loops.exhibits.exhibit import Exhibit
from publishing.packages import Source
from publishing.works import Work


@dataclass(frozen=True)
class Edition:
    exhibit: Exhibit
    work: Work
    path: str
    query: str = ""  # a reader's own loop lives wholly in its address
    sources: Sequence[Source] = ()

    @property
    def url(self) -> str:
        return self.url_of("")

    def url_of(self, name: str) -> str:
        return f"{self.path}{name}{self.query and '?'}{self.query}"

    def file_url(self, ending: str) -> str:
        return self.url_of(f"{self.exhibit.name}-{ending}")
