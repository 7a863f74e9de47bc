"""Move runs and entries to another configuration, or remove entries. Each takes a `rearranging` under way."""

from collections.abc import Collection, Iterable, Sequence

from django.core.exceptions import ValidationError
from django.template.defaultfilters import pluralize

from measurements.models import Configuration, Entry, Run
from measurements.services import catalogue, entries, news, versions
from measurements.services.details import is_same_rate
from measurements.services.locks import lock_runs
from measurements.services.rearranging import Rearrangement, check_no_embargo, fresh


def move(
    work: Rearrangement,
    configuration: Configuration,
    *,
    run_ids: Collection[int],
    entry_ids: Collection[int],
    to: Configuration,
) -> None:
    """Moving some of them to a new configuration splits this one."""
    configuration, to = fresh(configuration), fresh(to)
    runs = [run for run in lock_runs(run_ids) if run.configuration == configuration and not run.is_private]
    if strays := set(run_ids) - {run.pk for run in runs}:
        raise ValidationError(
            {"runs": f"Run {min(strays)} is not in this configuration. It may have been moved."}
        )
    moved = _in_force(configuration, entry_ids)
    _check_move(configuration, runs, moved, to)
    is_published = bool(moved) or any(run.state == Run.State.APPROVED for run in runs)
    if is_published:
        check_no_embargo(configuration, to)

    stand_ins = [run.stand_in for run in runs]
    for run in runs:
        own = to.runs.filter(contributor=run.contributor).first()
        refile(run, to, own.stand_in if own else None)
        where = run.known_configuration
        news.tell_of_run(run, work.editor, "is filed anew", f"An editor has moved it to {where.summary}.")
    refile_entries(moved, to)
    entries.settle(to)
    what = _listed(runs, moved)
    work.log(f"Moved {what} from “{configuration}” to “{to}”.", configuration.game, to.game)
    if is_published:
        work.republish(to, f"Adds {what}, first filed elsewhere.")
        _republish_the_rest(
            work, configuration, f"{what[0].upper()}{what[1:]} belonged to {to}, and moved there."
        )
    catalogue.forget_unused(configuration, *stand_ins)
    work.game, work.configuration = to.game, to


def remove_entries(
    work: Rearrangement, configuration: Configuration, entry_ids: Collection[int], note: str
) -> None:
    """They are missing from the next version, and nothing that they replaced comes back."""
    configuration = fresh(configuration)
    if not (removed := _in_force(configuration, entry_ids)):
        raise ValidationError({"entries": "Choose one or more entered figures."})
    if not note.strip():
        raise ValidationError({"note": "Tell readers why."})
    Entry.objects.filter(pk__in=entry_ids).update(is_withdrawn=True)
    work.log(f"Removed {_listed([], removed)} from “{configuration}”: {note.strip()}", configuration.game)
    _republish_the_rest(work, configuration, note)
    work.game, work.configuration = configuration.game, configuration


def refile(run: Run, to: Configuration, stand_in: Configuration | None) -> None:
    """Call with the run locked."""
    run.variant = _variant_in(to, run.variant)
    run.configuration, run.stand_in = to, stand_in
    run.save(update_fields=["configuration", "stand_in", "variant"])


def refile_entries(moved: Iterable[Entry], to: Configuration) -> None:
    for entry in moved:
        entry.variant, entry.configuration = _variant_in(to, entry.variant), to
        entry.save(update_fields=["configuration", "variant"])


def _variant_in(configuration: Configuration, variant: str) -> str:
    return catalogue.variant_in(
        configuration, variant, configuration.entries.values_list("variant", flat=True)
    )


def _in_force(configuration: Configuration, ids: Collection[int]) -> list[Entry]:
    found = list(versions.entries_in_force(configuration).filter(pk__in=ids))
    if len(found) < len(set(ids)):
        raise ValidationError(
            {"entries": "One of these figures has been replaced, moved or removed already."}
        )
    return found


def _check_move(
    configuration: Configuration, runs: Sequence[Run], moved: Sequence[Entry], to: Configuration
) -> None:
    if not (runs or moved):
        raise ValidationError("Choose one or more runs or entered figures.")
    if to == configuration:
        raise ValidationError("That is where they are. Choose another configuration, or change what differs.")
    if to.game.is_demonstration != configuration.game.is_demonstration:
        raise ValidationError("The demonstration is no real game, and stays apart from them.")
    if runs and not is_same_rate(to.game_fps, configuration.game_fps):
        raise ValidationError(
            f"{runs[0]} was measured at {configuration.game_fps:g} frames a second, so its counts do not "
            f"hold at {to.game_fps:g}. Change the rate in the run's details, which measures it again."
        )


def _republish_the_rest(work: Rearrangement, configuration: Configuration, note: str) -> None:
    """Unless its newest version is withdrawn: what is left must not return unasked."""
    last = versions.last_version(configuration)
    if last and not last.is_withdrawn:
        work.republish(configuration, note)


def _listed(runs: Sequence[Run], moved: Sequence[Entry]) -> str:
    names = ", ".join(dict.fromkeys(f"{e.figure} {e.part}".replace("_", " ").strip() for e in moved))
    parts = (
        runs and f"run{pluralize(len(runs))} {', '.join(str(run.pk) for run in runs)}",
        moved and f"the entered figure{pluralize(len(moved))} for {names}",
    )
    return " and ".join(str(part) for part in parts if part)
