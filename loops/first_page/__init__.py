"""The bouncing ball, which every new site starts with. From then on it is a page like any other."""

from dataclasses import asdict
from importlib.resources import files
from typing import Any

from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.db import transaction
from django.utils import timezone

from loops.motion.ball import Ball

SLUG = "bouncing-ball"
ORIGINAL_URL = "https://flickersandtintypes.com/animation-loops/bouncing-ball/"
ORIGINAL = (
    "Flickers & Tintypes, “Bouncing Ball Animation: In This Model, Most Frames Sit High”, 12 November 2026, "
    "CC BY 4.0. The model and its parameters."
)
SECTION = {
    "title": "Timing and spacing",
    "description": "Where the frames of a loop fall, and what that does to the motion.",
}


def publish_first_page(*, using: str, apps: Apps = current_apps, **_: Any) -> None:
    """Runs after migrating, and after a flush, which passes no `apps`."""
    try:
        pages, sections = (apps.get_model("loops", name).objects.using(using) for name in ("Page", "Section"))
    except LookupError:  # this app's tables have not been made
        return
    with transaction.atomic(using):
        if pages.filter(slug=SLUG).exists():
            return
        section = sections.get_or_create(slug="timing-and-spacing", defaults=SECTION)[0]
        page = pages.create(
            kind="ball",
            slug=SLUG,
            section=section,
            title="The Bouncing Ball: Why Most Frames Sit High",
            summary="In a {{frames}}-frame bounce drawn from free fall, {{frames_above_halfway}} of the "
            "{{falling_frames}} falling frames are above halfway, and the floor gets just one.",
            card_source="A free-fall model, without air resistance",
            card_year="2026. A model, and no historical film",
            parameters=[asdict(Ball())],
            credit_title="Bouncing ball",
            credit_author="Flickers & Tintypes",
            credit_url=ORIGINAL_URL,
            credit_modified="redrawn from the model",
            is_published=True,
            published_on=timezone.localdate(),
        )
        page.sources.create(position=1, text=ORIGINAL, url=ORIGINAL_URL)
        text = files(__name__).joinpath("bouncing-ball.md").read_text(encoding="utf-8")
        for position, chapter in enumerate(f"\n{text}".split("\n## ")[1:], 1):
            heading, body = chapter.split("\n", 1)
            page.chapters.create(position=position, heading=heading, body=body.strip())
