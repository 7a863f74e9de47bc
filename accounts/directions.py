"""Keep the bidirectional controls in someone's text from reordering the text round it."""

import re

EMBEDDINGS, END_EMBEDDING = "\u202a\u202b\u202d\u202e", "\u202c"
ISOLATES, END_ISOLATE = "\u2066\u2067\u2068", "\u2069"
ISOLATE = "\u2068"  # takes its direction from the first letter
CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def balanced(text: str) -> str:
    """With each control that it opens closed, and none that would close someone else's."""
    endings: list[str] = []

    def follow(found: re.Match[str]) -> str:
        control = found[0]
        if control in EMBEDDINGS + ISOLATES:
            endings.append(END_ISOLATE if control in ISOLATES else END_EMBEDDING)
            return control
        if control == END_EMBEDDING:
            return endings.pop() if endings[-1:] == [END_EMBEDDING] else ""
        closing = ""
        while END_ISOLATE in endings and not closing.endswith(END_ISOLATE):
            closing += endings.pop()
        return closing

    return CONTROLS.sub(follow, text) + "".join(reversed(endings))


def isolated(text: str) -> str:
    """Safe inside any sentence or file. Text with no control, or isolated already, is unchanged."""
    if not CONTROLS.search(text):
        return text
    inner = text[1:-1]
    if text == ISOLATE + inner + END_ISOLATE and balanced(inner) == inner:
        return text
    return ISOLATE + balanced(text) + END_ISOLATE
