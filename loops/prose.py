"""An editor's Markdown. `{{name}}` quotes a number from the model; `[[name]]`, alone, places a figure."""

import re
from collections.abc import Callable, Iterator, Mapping

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

_FACT = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_FIGURE = re.compile(r"\[\[\s*([\w-]+)\s*\]\]")
# Raw HTML stays text, and the parser itself refuses `javascript:` links.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])


def fill(text: str, facts: Mapping[str, str]) -> str:
    return _FACT.sub(lambda found: facts.get(found[1], found[0]), text)


def facts_quoted(text: str) -> list[str]:
    return _FACT.findall(text)


class Prose:
    def __init__(self, markdown: str) -> None:
        self._markdown = markdown

    @property
    def facts(self) -> list[str]:
        return [fact for token in self._inline("text") for fact in facts_quoted(token.content)]

    @property
    def figures(self) -> list[str]:
        return [part for part in self._parts() if isinstance(part, str)]

    @property
    def misplaced_figures(self) -> list[str]:
        """Markers inside a paragraph, a list or a quotation, where no figure can go."""
        tokens = [token for part in self._parts() if isinstance(part, list) for token in part]
        return [name for token in _children(tokens, "text") for name in _FIGURE.findall(token.content)]

    @property
    def links(self) -> list[str]:
        return [str(token.attrs["href"]) for token in self._inline("link_open")]

    @property
    def has_images(self) -> bool:
        return any(self._inline("image"))

    def render(
        self, facts: Mapping[str, str], is_live: Callable[[str], bool]
    ) -> Iterator[tuple[SafeString, str]]:
        """Each stretch of HTML, with the name of the figure that follows it, if any."""
        html = mark_safe("")
        for part in self._parts():
            if isinstance(part, str):
                yield html, part
                html = mark_safe("")
                continue
            for token in part:
                if token.type in ("heading_open", "heading_close"):
                    token.tag = f"h{max(3, int(token.tag[1]))}"  # beneath the section's own heading
                elif token.attrs.pop("style", "") == "text-align:right":  # the site allows no inline style
                    token.attrs["class"] = "number"
                if token.children:
                    token.children = list(_finished(token.children, facts, is_live))
            html = mark_safe(_MARKDOWN.renderer.render(part, _MARKDOWN.options, {}))
        yield html, ""

    def _inline(self, kind: str) -> Iterator[Token]:
        return _children(_MARKDOWN.parse(self._markdown), kind)

    def _parts(self) -> Iterator[list[Token] | str]:
        tokens = _MARKDOWN.parse(self._markdown)
        start = 0
        for index, token in enumerate(tokens):
            if token.type != "paragraph_open" or token.level:
                continue
            lines = [_FIGURE.fullmatch(line.strip()) for line in tokens[index + 1].content.splitlines()]
            if all(lines):
                yield tokens[start:index]
                yield from (line[1] for line in lines if line)
                start = index + 3
        yield tokens[start:]


def _children(tokens: list[Token], kind: str) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or () if child.type == kind)


def _finished(
    tokens: list[Token], facts: Mapping[str, str], is_live: Callable[[str], bool]
) -> Iterator[Token]:
    is_dead = False
    for token in tokens:
        if token.type == "link_open":
            is_dead = not is_live(str(token.attrs["href"]))
        if token.type in ("text", "image"):  # an image has no credit, so only its alt text shows
            yield Token("text", "", 0, content=fill(token.content, facts))
        elif not (is_dead and token.type in ("link_open", "link_close")):
            yield token
