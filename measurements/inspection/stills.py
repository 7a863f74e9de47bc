"""The marked frame and the strips of close-ups, as HTML."""

from xml.etree.ElementTree import Element

import numpy as np

from measurements.engine.arrays import Array
from measurements.inspection.markup import jpeg_address, tag
from measurements.inspection.pictures import THROUGHOUT, TILE_PX, CloseUps, MarkedFrame
from measurements.inspection.places import corners_of
from measurements.inspection.record import Inspection

_TITLES = {
    ("button", "input"): "Contact",
    ("button", "take-off"): "The button before it",
    ("button", "rejected"): "The button",
    ("button", THROUGHOUT): "The button's box, through the capture",
    ("character", "left"): "Left the ledge",
    ("character", THROUGHOUT): "What was followed, through the capture",
}


def marks_figure(marked: MarkedFrame, inspection: Inspection) -> Element:
    setup, outline = inspection.setup, inspection.trace.outline
    marks = {
        "screen": np.array(setup.screen),
        "button": corners_of(setup.button.box),
        "character": corners_of(setup.character.box),
    }
    # The marks stay in view where they lie beyond the picture, since that may be why it was refused.
    everything = np.vstack([*marks.values(), [(0, 0), (marked.width, marked.height)]])
    (left, top), (width, height) = everything.min(0), np.ptp(everything, axis=0)
    letters = max(width, height) / 32
    shapes = [tag("image", href=jpeg_address(marked.jpeg), width=marked.width, height=marked.height)]
    if outline:
        shapes.append(tag("polygon", points=_points(np.array(outline)), class_="edge"))
    for name, corners in marks.items():
        x, y = (
            corners[0] + (letters / 3, 1.1 * letters) if name == "screen" else corners[0] - (0, letters / 3)
        )
        x, y = min(x, left + width - 0.6 * letters * len(name)), max(y, top + letters)
        shapes.append(tag("polygon", points=_points(corners), class_=f"mark-{name}"))
        shapes.append(
            tag("text", name, x=f"{x:.0f}", y=f"{y:.0f}", font_size=f"{letters:.0f}", class_=f"mark-{name}")
        )
    caption = f"The marks on frame {marked.frame}."
    if marked.frame != setup.character.frame:
        caption += f" The character was marked on frame {setup.character.frame}, which the video cannot give."
    if outline:
        caption += " The dashed line is the screen's edge as Hangtime took it, with the lens's bending."
    view = f"{left:g} {top:g} {width:g} {height:g}"
    picture = tag("svg", *shapes, viewBox=view, role="img", aria_label="The screen, button and character")
    return tag("figure", picture, tag("figcaption", caption), class_="marked-frame")


def strip_figure(strip: CloseUps) -> Element:
    title = _TITLES.get((strip.subject, strip.event), strip.event.capitalize())
    picture = tag(
        "img",
        src=jpeg_address(strip.jpeg),
        alt=f"The {strip.subject} in frames {', '.join(map(str, strip.frames))}",
        width=TILE_PX * len(strip.frames),
        height=TILE_PX,
    )
    numbers = (tag("strong" if frame == strip.frame else "span", str(frame)) for frame in strip.frames)
    return tag("figure", tag("figcaption", title), picture, tag("p", *numbers), class_="close-ups")


def _points(corners: Array) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in corners)
