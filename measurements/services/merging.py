"""Merge and split games, and correct and merge configurations. Each takes a `rearranging` under way."""

from collections.abc import Sequence
from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from accounts.names import clean_name, fold
from measurements.models import Configuration, Game, GameAddress, Run
from measurements.models.games import FACTS
from measurements.services import catalogue, entries, moving, naming, versions
from measurements.services.catalogue import Conditions
from measurements.services.details import is_same_rate
from measurements.services.locks import lock_runs
from measurements.services.rearranging import Rearrangement, check_no_embargo, fresh


def merge_games(work: Rearrangement, game: Game, into: Game) -> None:
    """`game`'s name and address then lead to `into`."""
    found = Game.objects.in_bulk([game.pk, into.pk])
    if game == into:
        raise ValidationError({"into": "Choose another game."})
    if len(found) < 2:
        raise ValidationError("One of these games has just been merged or deleted.")
    game, into = found[game.pk], found[into.pk]
    work.log(f"Merged “{game}” into “{into}”.", into)
    for name in FACTS:
        setattr(into, name, getattr(into, name) or getattr(game, name))
    into.save()
    former = [*into.former_names, *game.former_names, game.title]
    naming.set_names(into, [*into.other_names, *game.other_names], former)
    if not into.is_announced:
        naming.keep_spelling(game)
    _hand_over(work, game, list(Configuration.objects.real().filter(game=game).order_by("pk")), into)


def split_game(work: Rearrangement, game: Game, configurations: Sequence[Configuration], title: str) -> None:
    """These configurations become the game of that title, which may exist already."""
    chosen = [fresh(configuration) for configuration in configurations]
    if not chosen or any(configuration.game != game for configuration in chosen):
        raise ValidationError({"configurations": "Choose one or more of this game's configurations."})
    game = chosen[0].game
    title = clean_name(title, 200, field="title")
    if fold(title) in ("", game.title_key):
        raise ValidationError({"title": "Name the other game."})
    # This undoes a merge, so the name and its address go back.
    game.names.filter(key=fold(title)).delete()
    game.addresses.filter(slug=catalogue.slug_of(title)).delete()
    into = catalogue.game_named(title, game.is_demonstration) or catalogue.add_game(
        title, game.is_demonstration
    )
    naming.take_capitals(into, title)
    for configuration in chosen:
        work.log(f"Moved “{configuration.summary}” from “{game}” to “{into}”.", game, into)
    naming.relist(game)
    _hand_over(work, game, chosen, into)


def change_configuration(
    work: Rearrangement, configuration: Configuration, *, game_fps: float, conditions: Conditions
) -> None:
    """If that makes it the same as another of its game, the two are merged."""
    configuration = work.configuration = fresh(configuration)
    game, before = configuration.game, configuration.summary
    typed = catalogue.describe_configuration(title=game.title, game_fps=game_fps, conditions=conditions)
    work.game = game
    if (Conditions.of(typed), game_fps) == (Conditions.of(configuration), configuration.game_fps):
        return
    others = Configuration.objects.real().filter(game=game).exclude(pk=configuration.pk)
    twin = catalogue.same_as(typed, others)
    if twin and _is_at_the_desk(twin):
        merge_configurations(work, configuration, twin)
        return
    _check_rate(configuration, game_fps)
    is_new_rate = game_fps != configuration.game_fps
    for name, value in (asdict(Conditions.of(typed)) | {"game_fps": game_fps}).items():
        setattr(configuration, name, value)
    configuration.save()
    if twin:
        _absorb(work, twin, configuration)
    work.log(f"Changed “{before}” to “{configuration.summary}” in “{game}”.", game)
    last = versions.last_version(configuration)
    if is_new_rate and last and not last.is_withdrawn:  # its milliseconds change
        work.republish(configuration, f"The frame rate is corrected to {game_fps:g} a second.")
    naming.relist(game)


def merge_configurations(work: Rearrangement, configuration: Configuration, into: Configuration) -> None:
    """Its runs and entries are published with those of `into`. Its versions keep their addresses."""
    configuration, into = fresh(configuration), fresh(into)
    if configuration == into or configuration.game != into.game:
        raise ValidationError({"into": "Choose another configuration of the same game."})
    _absorb(work, configuration, into)
    work.game, work.configuration = into.game, into
    naming.relist(into.game)


def _hand_over(work: Rearrangement, game: Game, configurations: Sequence[Configuration], into: Game) -> None:
    if game.is_demonstration != into.is_demonstration:
        raise ValidationError("The demonstration is no real game, and stays apart from them.")
    was_public = game.is_announced
    for configuration in configurations:
        twin = catalogue.same_as(configuration, Configuration.objects.real().filter(game=into))
        _family(configuration).update(game=into)
        configuration.game = into
        if twin:
            _absorb(work, *((configuration, twin) if _is_at_the_desk(twin) else (twin, configuration)))
    naming.relist(into)
    if not game.configurations.exists():
        game.addresses.update(game=into)
        into.log.add(*game.log.all())
        slug = game.slug
        Game.objects.filter(pk=game.pk).delete()
        if was_public:
            GameAddress.objects.create(game=into, slug=slug)
    work.game = into


def _absorb(work: Rearrangement, configuration: Configuration, into: Configuration) -> None:
    is_known = _is_at_the_desk(configuration)
    base = versions.last_standing(configuration)
    if base:
        check_no_embargo(configuration, into)
    _check_rate(configuration, into.game_fps)
    has_runs = into.runs.filter(state=Run.State.APPROVED).exists()
    for run in lock_runs(configuration.runs.values_list("pk", flat=True)):
        # Its contributor goes on seeing what they typed, for as long as `into` is not public.
        needs_stand_in = run.contributor and not run.contributor.is_editor
        moving.refile(run, into, run.stand_in or (configuration if needs_stand_in else None))
    moving.refile_entries(configuration.entries.all(), into)
    entries.settle(into)
    _family(configuration).update(stands_for=into)
    Configuration.objects.filter(Q(pk=configuration.pk) | Q(merged_into=configuration)).update(
        merged_into=into
    )
    if is_known:
        source, target = (f"measurement {each.pk} ({each.summary})" for each in (configuration, into))
        work.log(f"Merged {source} into {target} of “{into.game}”.", into.game)
    if base:
        note = f"Takes in measurement {configuration.pk}, which was of the same game and set-up."
        work.republish(into, note, None if has_runs else base)


def _check_rate(configuration: Configuration, game_fps: float) -> None:
    """Private runs stay behind at their own rate, since a refusal would tell of them."""
    if is_same_rate(configuration.game_fps, game_fps):
        return
    if configuration.runs.filter(is_private=False).exists():
        raise ValidationError(
            f"It has runs that were measured at {configuration.game_fps:g} frames a second, so their "
            f"counts do not hold at {game_fps:g}. Move only its entered figures, or measure the runs again."
        )
    if private := lock_runs(configuration.runs.values_list("pk", flat=True)):
        conditions = asdict(Conditions.of(configuration))
        apart = configuration.game.configurations.create(game_fps=configuration.game_fps, **conditions)
        for run in private:
            moving.refile(run, apart, None)


def _is_at_the_desk(configuration: Configuration) -> bool:
    return Configuration.objects.at_the_desk().filter(pk=configuration.pk).exists()


def _family(configuration: Configuration) -> QuerySet[Configuration]:
    """With its stand-ins, among which are those merged into it."""
    return Configuration.objects.filter(Q(pk=configuration.pk) | Q(stands_for=configuration))
