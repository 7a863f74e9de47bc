"""A contributor's clips of one game, and what one of them can tell the rest."""

from measurements.engine.setup import Setup
from measurements.models import Job, Run
from measurements.services import jobs, rate_checks
from measurements.services.catalogue import Conditions
from measurements.services.details import are_same_conditions
from measurements.services.run_states import Move, move

# The refusals of a search that other marks could mend.
OF_THE_MARKS = ("no_input", "no_character", "bad_setup")


def clips_with(run: Run) -> list[Run]:
    """At any frame rate, since a clip moves to its true one only when it has been measured."""
    same_game = Run.objects.filter(contributor=run.contributor_id, configuration__game=run.configuration.game)
    found = same_game.select_related("configuration__game", "stand_in__game").order_by("pk")
    conditions = Conditions.of(run.configuration)
    return [each for each in found if are_same_conditions(Conditions.of(each.configuration), conditions)]


def other_clips(run: Run) -> list[Run]:
    return [each for each in clips_with(run) if each != run]


def needs_marks(run: Run) -> bool:
    """Whether a search for them has failed."""
    is_refused = run.state == Run.State.REFUSED and run.refusal_cause in OF_THE_MARKS
    return (
        is_refused
        and not rate_checks.is_refuted(run)
        and bool(run.video)
        and run.marks_to_complete is not None
    )


def confirmed_marks_for(run: Run) -> Setup | None:
    """The latest that a person gave for another of these clips, and that measured it."""
    lenders = (each for each in reversed(_filmed_like(run)) if each.has_trials and not each.find_marks)
    return next((setup for each in lenders if (setup := each.setup)), None)


def waiting_for_marks_of(run: Run) -> list[Run]:
    return [] if run.find_marks else [each for each in _filmed_like(run) if needs_marks(each)]


def search_again(run: Run) -> None:
    """Call with its row locked. The job takes the confirmed marks with it."""
    move(run, Move.MEASURE)
    run.save()
    jobs.enqueue(run, Job.Kind.MEASURE)


def _filmed_like(run: Run) -> list[Run]:
    size = _size(run)
    others = other_clips(run) if run.contributor_id and size else []
    return [each for each in others if _size(each) == size]


def _size(run: Run) -> tuple[int, int] | None:
    return (run.probe_data["width"], run.probe_data["height"]) if run.probe_data else None
