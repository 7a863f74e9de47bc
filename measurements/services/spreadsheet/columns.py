"""The columns, and the headings by which each is known."""

import re
import unicodedata

# A column's figure, and its speed or case.
FIGURES = {
    "input_to_rise": ("input_to_rise", ""),
    "anticipation": ("anticipation", ""),
    "rise_to_apex": ("rise_to_apex", ""),
    "apex_hold": ("apex_hold", ""),
    "fall_to_landing": ("fall_to_landing", ""),
    "air_time": ("air_time", ""),
    "coyote": ("coyote", ""),
    "coyote_slow": ("coyote", "slow"),
    "coyote_medium": ("coyote", "medium"),
    "coyote_fast": ("coyote", "fast"),
    "buffer": ("buffer", "none"),
    "buffer_into_wall": ("buffer", "into_wall"),
    "buffer_away": ("buffer", "away"),
    "buffer_changing": ("buffer", "changing"),
    "buffer_delay": ("buffer_delay", ""),
}
# The longest that each may be.
TEXT_COLUMNS = {
    "game": 200,
    "platform": 100,
    "version": 100,
    "display": 200,
    "controller": 200,
    "settings": 300,
    "variant": 100,
    "source": 300,
    "explanation": 5000,
}
COLUMNS = ("game", "platform", "frame_rate", *list(TEXT_COLUMNS)[2:], "issue", "date", "counted", *FIGURES)
LONGEST_HEADING = 200  # characters

_SYNONYMS = {
    "game": ("title", "game title", "game name", "name"),
    "platform": ("system", "console"),
    "frame_rate": ("fps", "game fps", "rate", "hz"),
    "issue": ("issue no", "issue number"),
    "date": ("published", "issue date", "date published"),
    "counted": ("how counted", "counted how", "how it was counted"),
    "coyote": ("coyote window", "coyote time"),
    "buffer": ("jump buffer", "buffer window", "buffer none"),
    "buffer_changing": ("buffer changing direction",),
}


def heading_of(column: str) -> str:
    return column.replace("_", " ").capitalize()


def column_for(heading: str) -> str | None:
    """A unit other than frames stays in the heading, so that milliseconds are never read as frames."""
    if len(heading) > LONGEST_HEADING:
        return None
    text = unicodedata.normalize("NFKC", heading).casefold()
    text = re.sub(r"[(\[]\s*(in )?((game )?frames|f|fps|hz)\s*[)\]]|[ _](in )?(game )?frames\s*$", "", text)
    return _BY_LETTERS.get(_letters(text))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


_BY_LETTERS = {_letters(name): key for key in COLUMNS for name in (key, *_SYNONYMS.get(key, ()))}
