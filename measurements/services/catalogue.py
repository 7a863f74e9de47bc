"""Find or add the game and configuration that a contributor names."""

import itertools
import unicodedata
from dataclasses import asdict, dataclass, fields

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import slugify

from accounts.models import User
from measurements.models import Configuration, Game, Publication, Run
from measurements.services.signals import visibility_changed


@dataclass(frozen=True)
class Conditions:
    """What tells one configuration of a game from another, besides its frame rate."""

    platform: str
    version: str = ""
    display: str = ""
    controller: str = ""
    settings: str = ""


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def configurations_open_to(user: User) -> QuerySet[Configuration]:
    """Those that `user` may add a run to. Other people's unpublished games are not theirs to know of."""
    published = Q(pk__in=Publication.objects.public().values("configuration"))
    seen = Q(pk__in=Run.objects.visible_to(user).values("configuration"))
    return (
        Configuration.objects.filter(published | seen, game__is_demonstration=False)
        .select_related("game")
        .order_by("game__title", "pk")
    )


@transaction.atomic
def find_or_add_configuration(
    *, title: str, game_fps: float, conditions: Conditions, is_demonstration: bool = False
) -> Configuration:
    """Spacing and letter case make no new configuration, or runs that belong together would not pool."""
    if not tidy(title):
        raise ValidationError({"game": "Name the game, or pick a configuration."})
    game = _find_or_add_game(tidy(title), is_demonstration)
    Game.objects.select_for_update().get(pk=game.pk)  # simultaneous uploads must find one configuration
    words = {name: tidy(text) for name, text in asdict(conditions).items()}
    for known in game.configurations.filter(game_fps=game_fps).order_by("pk"):
        if all(getattr(known, name).casefold() == text.casefold() for name, text in words.items()):
            return known
    configuration = Configuration(game=game, game_fps=game_fps, **words)
    configuration.full_clean()
    configuration.save()
    return configuration


@transaction.atomic
def rename_game(*, game: Game, title: str) -> None:
    """Lists and search take the new title. Publications keep the one that they were given."""
    game.title = title
    game.save(update_fields=["title"])
    renamed = Publication.objects.current().filter(configuration__game=game)
    visibility_changed.send(Publication, publications=list(renamed))


def at_rate(configuration: Configuration, game_fps: float) -> Configuration:
    conditions = Conditions(
        **{field.name: getattr(configuration, field.name) for field in fields(Conditions)}
    )
    game = configuration.game
    return find_or_add_configuration(
        title=game.title, game_fps=game_fps, conditions=conditions, is_demonstration=game.is_demonstration
    )


def _find_or_add_game(title: str, is_demonstration: bool) -> Game:
    stem = slugify(title, allow_unicode=True)[:80] or "game"
    defaults = {"title": title, "is_demonstration": is_demonstration}
    suffixes = itertools.count(2)
    slug = stem
    while True:
        game, _ = Game.objects.get_or_create(slug=slug, defaults=defaults)
        if game.title.casefold() == title.casefold() and game.is_demonstration == is_demonstration:
            return game
        slug = f"{stem}-{next(suffixes)}"
