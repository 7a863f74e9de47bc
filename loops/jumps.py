"""Published measurements as loops. Each shows one real trial, and never an average of several."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from loops.editions import Edition, catalogued
from loops.exhibits.jump import jump_exhibit
from loops.motion.jump import Arc
from measurements.engine.results import Trial
from measurements.models import Publication
from measurements.snapshot import Pool, PooledRun, PooledTrial
from publishing.credits import Credit
from publishing.licences import CC_BY
from publishing.works import Work

# Fewer make no arc. More, at ten seconds of a 60 fps game, are a flight, and too costly to export.
FEWEST_AIRBORNE, MOST_AIRBORNE = 3, 600


@dataclass(frozen=True)
class Jump:
    publication: Publication
    position: int  # its variant's place in the publication, from 1
    pool: Pool
    run: PooledRun
    trial: PooledTrial

    @property
    def address(self) -> tuple[int, int, int]:
        return self.publication.configuration_id, self.publication.number, self.position

    @property
    def path(self) -> str:
        return reverse("loops:jump", args=self.address)

    @property
    def arc(self) -> Arc:
        heights = _heights(self.trial.measured)
        return Arc(heights, max(heights), self.publication.snapshot.game_fps)

    @property
    def caveat(self) -> str:
        figure = self.pool.result.figures.get("air_time")
        if figure and figure.status == "disagree":
            return "The trials disagree on the air time, so other jumps in this game differ from this one."
        least, most = self.trial.measured.counts["air_time"]
        if least != most:
            return f"The video does not settle this jump's air time, which is from {least} to {most} frames."
        if self.trial.measured.doubts:
            return "The measurement marks this trial as doubtful, and has no better one."
        return ""


def readable_publications() -> QuerySet[Publication]:
    return Publication.objects.public()


def newest_publications() -> QuerySet[Publication]:
    return Publication.objects.current().order_by("-published_at", "-pk")


def jumps_of(publications: Iterable[Publication]) -> Iterator[Jump]:
    """One for each variant that has a whole jump: its earliest trial among those read most surely."""
    for publication in publications:
        for position, pool in enumerate(publication.snapshot.pools, 1):
            whole = [
                Jump(publication, position, pool, run, trial)
                for run in pool.runs
                for trial in run.trials
                if not trial.left_out and _heights(trial.measured)
            ]
            if whole:
                yield min(whole, key=lambda jump: _doubt(jump.trial.measured))


def jump_edition(jump: Jump, *, origin: str, imprint: str) -> Edition:
    publication, snapshot = jump.publication, jump.publication.snapshot
    variant = jump.pool.variant
    notes = filter(None, (snapshot.platform, variant, "demonstration" if snapshot.is_demonstration else ""))
    subject = f"{snapshot.game} ({', '.join(notes)})"
    measurement = origin + publication.get_absolute_url()
    author = jump.run.contributor or imprint
    credit = Credit(f"A jump in {subject}", author, measurement, CC_BY, "one trial's heights, drawn as a box")
    exhibit = jump_exhibit("jump-{}-v{}-{}".format(*jump.address), credit, jump.arc)
    summary = (
        "{high} of this jump's {airborne} frames in the air sit in the top half ({high_share}), "
        "against {pair_high} in free fall ({pair_high_share})."
    ).format(**exhibit.facts)
    day = timezone.localdate(publication.published_at)
    work = Work(f"The Jump in {subject}", (), imprint, day, origin + jump.path, summary)
    card = [
        (
            "Source",
            f"Trial {jump.trial.number} of run {jump.run.id} of the measurement",
        ),
        ("Year", f"{day.year}. {'A synthetic game' if snapshot.is_demonstration else 'Measured from video'}"),
        ("Format", "One position for each game frame"),
        ("Length", exhibit.loop.timing),
        ("Access", "Both loops, the strips and the CSVs, on this page"),
        ("License", f"{CC_BY.name}, {imprint}"),
    ]
    sources = [(f"The measurement of {subject}, version {publication.number}.", measurement)]
    return catalogued(exhibit, work, jump.path, card, sources)


def _heights(trial: Trial) -> tuple[float, ...]:
    """From the ground to the last frame in the air, or nothing unless the trial has all of them."""
    if trial.kind != "jump" or "air_time" not in trial.counts:
        return ()
    least, most = trial.counts["air_time"]
    airborne = max(least, min(most, len(trial.heights) - 2))  # the heights end with the landing
    heights = trial.heights[: airborne + 1]
    is_whole = len(heights) == airborne + 1 and FEWEST_AIRBORNE <= airborne <= MOST_AIRBORNE
    return heights if is_whole and max(heights) > 0 else ()


def _doubt(trial: Trial) -> tuple[int, int]:
    least, most = trial.counts["air_time"]
    return len(trial.doubts), most - least
