"""An editor's names for a game. None of this changes a figure."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.access import check_editor
from accounts.models import User
from accounts.names import clean_name, fold
from accounts.services.site_lock import lock_site
from measurements.models import Configuration, Game, GameName, Publication
from measurements.models.games import FACTS
from measurements.services import catalogue
from measurements.services.catalogue import Conditions
from measurements.services.catalogue_log import log_change
from measurements.services.signals import visibility_changed

MAX_NAMES = 30


@transaction.atomic
def describe_game(
    *,
    game: Game,
    editor: User,
    title: str | None = None,
    other_names: Iterable[str] | None = None,
    former_names: Iterable[str] | None = None,
    **facts: Any,
) -> str:
    """What is not given stays. The old title becomes a former name. Returns what was done, if anything."""
    check_editor(editor)
    lock_site()
    game.refresh_from_db()
    old_title, before = game.title, _described(game)
    title = old_title if title is None else _checked_title(game, title, "title")
    others = _checked_names(game, game.other_names if other_names is None else other_names, "other_names")
    former = _checked_names(game, game.former_names if former_names is None else former_names, "former_names")
    for name in FACTS:
        setattr(game, name, facts.get(name, getattr(game, name)))
    game.full_clean()
    catalogue.retitle(game, title)
    set_names(game, others, [*former, old_title])

    after = _described(game)
    said = [f"Renamed “{old_title}” to “{title}”."] if title != old_title else []
    for name, now in after.items():
        if now == (was := before[name]) or (name == "former names" and former_names is None):
            continue
        subject = f"the {name} of “{title}”"
        said.append(f"Set {subject} to “{now}”." if now else f"Cleared {subject}.")
        said += [f"Before: “{was}”."] if was else []
    if said:
        log_change(editor, " ".join(said), game)
        relist(game)
    return " ".join(said)


def games_matching(search: str) -> QuerySet[Game]:
    games = Game.objects.at_the_desk()
    if key := fold(search):
        also = GameName.objects.filter(key__contains=key).values("game")
        return games.filter(Q(title_key__contains=key) | Q(pk__in=also))
    return games


def editors_configuration(*, title: str, game_fps: float, conditions: Conditions) -> Configuration:
    """Found or added. An editor's capitals replace a contributor's in what has never been published."""
    typed = catalogue.describe_configuration(title=title, game_fps=game_fps, conditions=conditions)
    found = catalogue.find_or_add_configuration(title=title, game_fps=game_fps, conditions=conditions)
    take_capitals(found.game, typed.game.title)
    if Conditions.of(found) != Conditions.of(typed) and not found.publications.exists():
        Configuration.objects.filter(pk=found.pk).update(**asdict(Conditions.of(typed)))
        found.refresh_from_db()
    return found


def take_capitals(game: Game, title: str) -> None:
    is_settled = Publication.objects.filter(configuration__game=game).exists() or game.log.exists()
    if game.title != title and game.title_key == fold(title) and not is_settled:
        keep_spelling(game)
        catalogue.retitle(game, title)


def keep_spelling(game: Game) -> None:
    """Its contributors go on seeing this title, since another would tell them of unpublished work."""
    game.configurations.filter(stated_title="").update(stated_title=game.title)


def set_names(game: Game, others: Iterable[str], former: Iterable[str]) -> None:
    names = {fold(name): (name, True) for name in former} | {fold(name): (name, False) for name in others}
    names.pop(fold(game.title), None)
    game.names.all().delete()
    for name, is_former in names.values():
        GameName.objects.create(game=game, name=name, is_former=is_former)


def relist(game: Game) -> None:
    """Lists, search and counts follow at once."""
    released = Publication.objects.announced().filter(configuration__game=game)
    visibility_changed.send(Publication, publications=list(released))


def _checked_names(game: Game, names: Iterable[str], field: str) -> list[str]:
    kept = {*game.other_names, *game.former_names}
    if len(names := [name for name in names if name.strip()]) > MAX_NAMES:
        raise ValidationError({field: f"Give at most {MAX_NAMES} names."})
    return [name if name in kept else _checked_title(game, name, field) for name in names]


def _checked_title(game: Game, typed: str, field: str) -> str:
    if not (title := clean_name(typed, 200, field=field)):
        raise ValidationError({field: "Name the game."})
    rivals = Game.objects.at_the_desk().named(title).filter(is_demonstration=game.is_demonstration)
    if fold(title) != game.title_key and (rival := rivals.exclude(pk=game.pk).first()):
        known_as = "" if rival.title_key == fold(title) else f", which is also known as “{title}”"
        raise ValidationError(
            {field: f"There is already a game “{rival}”{known_as}. If they are one game, merge them instead."}
        )
    return title


def _described(game: Game) -> dict[str, str]:
    values = {name: str(getattr(game, name) or "") for name in FACTS}
    return values | {"other names": "; ".join(game.other_names), "former names": "; ".join(game.former_names)}
