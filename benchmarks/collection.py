"""Fill the site in HANGTIME_DATA with invented games, for `benchmarks.pages`."""

import os
import random
import sys
from dataclasses import replace
from typing import Any

import django

from measurements.snapshot import formats

ISSUES = 12
PLATFORMS = ("PC", "Switch", "PlayStation", "Xbox", "NES", "SNES", "Mega Drive", "Game Boy")
WORDS = (
    "cave",
    "knight",
    "moon",
    "ninja",
    "pixel",
    "robot",
    "sky",
    "spring",
    "star",
    "tower",
    "wind",
    "wolf",
)
KINDS_OF_GAME = 60
BATCH = 250


def fill(games: int) -> None:
    from django.core.management import call_command
    from django.utils import timezone

    from measurements.models import Configuration, Game, Issue, Publication
    from measurements.public import index
    from tests.measurements.public.samples import snapshot

    call_command("migrate", verbosity=0)
    chance = random.Random(1)
    pools = [_pool(chance) for _ in range(KINDS_OF_GAME)]
    for number in range(1, ISSUES + 1):
        Issue.objects.create(pk=number, number=number, release_at=timezone.now(), is_released=True)
    for first in range(1, games + 1, BATCH):
        ids = range(first, min(first + BATCH, games + 1))
        records: dict[Any, list[Any]] = {Game: [], Configuration: [], Publication: []}
        for pk in ids:
            title, platform = f"{' '.join(chance.sample(WORDS, 2)).title()} {pk}", chance.choice(PLATFORMS)
            pool = chance.choice(pools)
            runs = tuple(replace(run, id=pk * 10 + place) for place, run in enumerate(pool.runs))
            content = formats.encode(snapshot(title, [replace(pool, runs=runs)], platform=platform))
            records[Game].append(Game(pk=pk, title=title, slug=f"game-{pk}"))
            records[Configuration].append(Configuration(pk=pk, game_id=pk, platform=platform, game_fps=60))
            records[Publication].append(
                Publication(
                    pk=pk,
                    configuration_id=pk,
                    number=1,
                    content=content,
                    issue_id=(pk - 1) * ISSUES // games + 1,
                    engine_version="1",
                )
            )
        for model, rows in records.items():
            model.objects.bulk_create(rows)
        index.update(ids)


def _pool(chance: random.Random) -> Any:
    from tests.measurements.public.samples import complete, pool

    coyote, buffer = chance.randint(0, 8), chance.randint(2, 9)
    readings = complete(
        coyote=(coyote, coyote, coyote + (chance.random() < 0.2)),
        buffer=buffer,
        changing=None if chance.random() < 0.15 else buffer,
        up=chance.randint(10, 25),
        hold=chance.randint(0, 4),
        down=chance.randint(10, 22),
    )
    return pool(readings)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "hangtime.settings"
    django.setup()
    fill(int(sys.argv[1]))
