import html
import re


def text_of(response):
    """A page's words, as a reader sees them."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())
