"""A contributor's corrections to names. Other people's runs never follow them."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.names import fold
from measurements.models import Run
from measurements.services import catalogue, moving
from measurements.services.catalogue import Conditions
from measurements.services.catalogue_log import log_change
from measurements.services.locks import lock_run, lock_runs


def objection(run: Run, user: User) -> str:
    """Empty if they may correct its names."""
    if run.contributor != user:
        return "Only its contributor can do this. Editors correct names under Catalogue."
    if run.configuration.is_announced or _own_runs(run).filter(
        configuration=run.configuration, state=Run.State.APPROVED
    ):
        return "These names have been published or approved, so only an editor can change them."
    return ""


@transaction.atomic
def correct(*, run: Run, user: User, title: str, conditions: Conditions) -> None:
    """A new title is for all their runs of the game, and new conditions for those of this configuration."""
    lock_run(run)
    if refusal := objection(run, user):
        raise ValidationError(refusal)
    known, old = run.known_configuration, run.configuration
    before = f"{known.known_title}: {known.summary}"
    is_retitled = fold(title) != fold(known.known_title)
    # A published game's other configurations are surely its own.
    whole_game = is_retitled and not old.game.is_announced
    own = _own_runs(run).filter(Q(configuration__game=old.game) if whole_game else Q(configuration=old))
    if whole_game and own.filter(state=Run.State.APPROVED).exists():
        raise ValidationError(
            {"game": "An editor has approved a run under this title, so only they can change it."}
        )
    catalogue.respell(run=run, title=title, conditions=conditions)

    for each in lock_runs(own.values_list("pk", flat=True)):
        was = each.configuration, each.stand_in
        spelt = each.known_configuration
        found = catalogue.find_or_add_configuration(
            title=title,
            game_fps=spelt.game_fps,
            conditions=conditions if each.configuration == old else Conditions.of(spelt),
            contributor=user,
        )
        moving.refile(each, found.stands_for or found, found if found.stands_for else None)
        catalogue.forget_unused(*was)
    run.refresh_from_db()
    after = f"{run.known_configuration.known_title}: {run.known_configuration.summary}"
    if after != before and not run.is_private:
        log_change(user, f"Corrected “{before}” to “{after}” in their own runs.", run.configuration.game)


def _own_runs(run: Run) -> QuerySet[Run]:
    return Run.objects.filter(contributor=run.contributor)
