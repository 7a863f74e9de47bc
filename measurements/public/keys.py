"""Text as it is searched and sorted."""

import re
import unicodedata


def folded(text: str) -> str:
    """Without letter case, accents or punctuation, so that “yoshis pokemon” finds “Yoshi’s Pokémon”."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    plain = re.sub(r"['’.]", "", letters.casefold())
    return " ".join(re.findall(r"[^\W_]+", plain) or text.casefold().split())


def platform_key(platform: str) -> str:
    return " ".join(platform.casefold().split())
