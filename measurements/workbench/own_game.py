"""A contributor's clips of one game, gathered for its page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from measurements.charts.figures import DisplayFigure, display_figure
from measurements.models import Job, Publication, Run
from measurements.services import pooling, runs, sittings, standing
from measurements.snapshot.values import Pool, PooledRun, TrialKind
from measurements.workbench.questions import ClipQuestion, questions_about
from measurements.workbench.to_film import FilmingStep, steps_for

ANSWERS = ("air_time", "coyote", "buffer")
TRIALS: dict[TrialKind, tuple[str, str]] = {
    "jump": ("jump", "jumps"),
    "walk_off": ("walk off a ledge", "walks off a ledge"),
    "coyote": ("press at a ledge", "presses at a ledge"),
    "buffer": ("press before a landing", "presses before a landing"),
}


@dataclass(frozen=True)
class OwnPool:
    """One variant at one frame rate."""

    run: Run  # that from whose page the pool is the same
    pool: Pool

    @property
    def figures(self) -> list[DisplayFigure]:
        found = [display_figure(self.pool, name) for name in ANSWERS]
        return [figure for figure in found if figure.is_measured or not self.pool.variant]

    @cached_property
    def steps(self) -> list[FilmingStep]:
        return steps_for(self.pool)

    def clips_let_go_early(self, runs: Sequence[Run]) -> list[Run]:
        """Pressing again in the air means letting go first, which in many games cuts the jump short."""
        if not any(finding.cause == "hold_length" for finding in self.pool.result.findings):
            return []
        kinds = {each.id: {trial.measured.kind for trial in each.trials} for each in self.pool.runs}
        mixed = (run for run in runs if run.protocol == Run.Protocol.MIXED and run.video)
        return [run for run in mixed if kinds.get(run.pk) == {"jump", "buffer"} and not run.is_reviewed]


@dataclass(frozen=True)
class OwnClip:
    run: Run
    pooled: PooledRun | None

    @property
    def contents(self) -> str:
        trials = self.pooled.trials if self.pooled else ()
        kinds = Counter(trial.measured.kind for trial in trials if not trial.left_out)
        said = [f"{n} {names[n > 1]}" for kind, names in TRIALS.items() if (n := kinds[kind])]
        return ", ".join(said) or "No trials"


class OwnGame:
    def __init__(self, run: Run) -> None:
        self.runs = sittings.clips_with(run) or [run]

    @cached_property
    def pools(self) -> list[OwnPool]:
        """The standard jump first."""
        counted = (run for run in self.runs if run.has_trials and run.state != Run.State.REJECTED)
        # A private run pools with all of its contributor's, and a sent one only with those that were sent.
        last = {
            (run.variant, run.configuration_id): run
            for run in sorted(counted, key=lambda run: run.is_private)
        }
        return [OwnPool(run, pooling.pool_for(run)) for _, run in sorted(last.items())]

    @property
    def has_several_rates(self) -> bool:
        return len({each.run.configuration_id for each in self.pools}) > 1

    @property
    def main_run(self) -> Run:
        """That whose configuration names the page, and takes more clips."""
        return self.pools[0].run if self.pools else self.runs[-1]

    @cached_property
    def clips(self) -> list[OwnClip]:
        pooled = {run.id: run for each in self.pools for run in each.pool.runs}
        return [OwnClip(run, pooled.get(run.pk)) for run in self.runs]

    @cached_property
    def questions(self) -> list[ClipQuestion]:
        return questions_about(self.runs)

    @property
    def let_go_early(self) -> list[Run]:
        return [run for each in self.pools for run in each.clips_let_go_early(self.runs)]

    @property
    def in_question(self) -> int:
        return sum(len(question.runs) for question in self.questions)

    @property
    def working(self) -> list[Run]:
        return [run for run in self.runs if run.is_working]

    @property
    def unsent(self) -> list[Run]:
        """One that was sent back is sent again from its own page, once the changes are made."""
        return [run for run in self.runs if runs.can_be_sent(run) and not run.is_sent_back]

    @property
    def needs_licence(self) -> bool:
        return any(run.is_private and not run.licence_agreed_at for run in self.unsent)

    @property
    def is_private(self) -> bool:
        return all(run.is_private for run in self.runs)

    @property
    def waiting(self) -> list[Run]:
        return [run for run in self.runs if run.state == Run.State.MEASURED and not run.is_private]

    @cached_property
    def version(self) -> Publication | None:
        approved = (run for run in self.runs if run.state == Run.State.APPROVED)
        return next(filter(None, map(standing.standing_version, approved)), None)

    @property
    def set_aside(self) -> int:
        return sum(len(clip.pooled.play) for clip in self.clips if clip.pooled)

    @property
    def stamp(self) -> str:
        """It changes whenever a worker has something new for the page."""
        return " ".join(f"{run.pk}:{run.state}" for run in self.runs)

    def progress(self) -> dict[int, float | None]:
        """Of each clip that is being worked on. None while it waits for a worker."""
        active = Job.objects.filter(run__in=self.working, state__in=Job.ACTIVE)
        return {
            job.run_id: None
            if job.state == Job.State.QUEUED
            else job.progress * (job.kind == Job.Kind.MEASURE)
            for job in active
        }
