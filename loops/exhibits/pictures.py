"""A sequence of pictures that an editor uploaded."""

from collections.abc import Sequence

from loops.drawing.loop import Loop, LoopFrame
from loops.drawing.shapes import Bitmap, Drawing
from loops.exhibits.ball_data import timing_facts
from loops.exhibits.exhibit import FRAME, LABEL, TIME, Exhibit, LoopPlayer, PageFigure, SeamCheck, frame_time
from loops.models import Page, PictureFrame
from loops.motion.seam import check_pictures
from publishing.credits import Credit
from publishing.tables import Table


def pictures_exhibit(page: Page, credit: Credit, pictures: Sequence[PictureFrame]) -> Exhibit:
    frames = tuple(LoopFrame((Bitmap((0, 0, p.width, p.height), p.url, p.read),), p.label) for p in pictures)
    loop = Loop(
        title=credit.title or page.slug,
        alt=page.alt or credit.title or page.slug,
        fps=page.fps,
        width=pictures[0].width,
        height=pictures[0].height,
        frames=frames,
        is_photographic=True,
    )
    seam = check_pictures([picture.change for picture in pictures])
    figures = {
        "loop": PageFigure(
            LoopPlayer("loop", loop, (loop,)), f"{loop.timing}. The strip has every frame in order."
        ),
        "seam-check": PageFigure(SeamCheck(seam)),
    }
    rows = [(n + 1, frame_time(n, loop.fps), frame.label) for n, frame in enumerate(frames)]
    table = Table(f"{page.slug}-loop", "The frames and their labels", [FRAME, TIME, LABEL], rows)
    cover = Drawing(loop.width, loop.height, frames[0].shapes, loop.alt)
    return Exhibit(page.slug, credit, {"loop": loop}, figures, (table,), cover, seam, timing_facts(loop))
