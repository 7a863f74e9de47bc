"""Find or add the game and configuration that a contributor names."""

import itertools
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import slugify

from accounts.models import User
from accounts.names import clean_name, fold
from accounts.services.site_lock import lock_site
from measurements.models import Configuration, Game, Publication, Run
from measurements.models.games import CONDITIONS
from measurements.services.signals import visibility_changed


@dataclass(frozen=True)
class Conditions:
    """What tells one configuration of a game from another, besides its frame rate."""

    platform: str
    version: str = ""
    display: str = ""
    controller: str = ""
    settings: str = ""

    @classmethod
    def of(cls, configuration: Configuration) -> "Conditions":
        return cls(**{name: getattr(configuration, name) for name in CONDITIONS})


def configurations_open_to(user: User) -> QuerySet[Configuration]:
    """Those that `user` may add a run to. Other people's unpublished games are not theirs to know of."""
    published = Q(pk__in=Publication.objects.public().values("configuration"))
    runs = Run.objects.visible_to(user)
    seen = Q(pk__in=runs.values("configuration"))
    if not user.is_editor:
        hidden = runs.exclude(stand_in=None).exclude(configuration__in=_announced())
        seen = Q(pk__in=runs.exclude(pk__in=hidden).values("configuration"))
        seen |= Q(pk__in=hidden.values("stand_in"))
    return (
        Configuration.objects.filter(published | seen, game__is_demonstration=False)
        .select_related("game")
        .order_by("game__title_key", "pk")
    )


def describe_configuration(*, title: str, game_fps: float, conditions: Conditions) -> Configuration:
    """Checked and tidied, with a game of its own. Neither is saved."""
    if not title.strip():
        raise ValidationError({"game": "Name the game, or pick a configuration."})
    game = Game(title=clean_name(title, 200, field="game"))
    described = Configuration(game=game, game_fps=game_fps, **asdict(conditions))
    described.full_clean(exclude=["game"])
    return described


@transaction.atomic
def find_or_add_configuration(
    *,
    title: str,
    game_fps: float,
    conditions: Conditions,
    is_demonstration: bool = False,
    contributor: User | None = None,
) -> Configuration:
    """Spacing and letter case make no new configuration, or runs that belong together would not pool.

    For one that exists but that `contributor` may not know of, they get a stand-in.
    """
    described = describe_configuration(title=title, game_fps=game_fps, conditions=conditions)
    title = described.game.title
    lock_site()  # simultaneous uploads must find one configuration
    # Games from an earlier release may share a key.
    games = Game.objects.filter(title_key=fold(title), is_demonstration=is_demonstration)
    game = min(games, key=lambda game: (game.title != title, game.pk), default=None)
    if game is None:
        described.game = _add_game(title, is_demonstration)
        described.save()
        return described

    same = _same_as(described, game.configurations.filter(stands_for=None))
    described.game = game
    if contributor and not contributor.is_editor and not (same and same.is_announced):
        known = configurations_open_to(contributor).filter(game=game)
        if own := _same_as(described, known):
            return own
        if not game.is_announced:
            described.stated_title = next((each.known_title for each in known), title)
        described.stands_for = same
    elif same:
        return same
    described.save()
    return described


@transaction.atomic
def rename_game(*, game: Game, title: str) -> None:
    """Lists and search take the new title. Publications keep the one that they were given."""
    lock_site()
    game.title = clean_name(title, 200, field="title")
    game.save(update_fields=["title", "title_key"])
    renamed = Publication.objects.current().filter(configuration__game=game)
    visibility_changed.send(Publication, publications=list(renamed))


def at_rate(run: Run, game_fps: float) -> Configuration:
    known = run.known_configuration
    return find_or_add_configuration(
        title=known.game.title,
        game_fps=game_fps,
        conditions=Conditions.of(known),
        is_demonstration=known.game.is_demonstration,
        contributor=run.contributor,
    )


def variant_in(configuration: Configuration, typed: str, others: Iterable[str] = ()) -> str:
    """In lower case, spelt as in `others` or the configuration's runs, so that it pools with them."""
    variant = clean_name(typed.lower(), 100, field="variant")
    runs = Run.objects.filter(configuration=configuration.pk).order_by("pk")
    used = [*others, *runs.values_list("variant", flat=True)]
    return (
        variant if variant in used else next((each for each in used if fold(each) == fold(variant)), variant)
    )


def _announced() -> "QuerySet[Publication, dict[str, int]]":
    return Publication.objects.exclude(released_at=None).values("configuration")


def _same_as(described: Configuration, among: QuerySet[Configuration]) -> Configuration | None:
    def key(configuration: Configuration) -> list[str]:
        return [fold(getattr(configuration, name)) for name in CONDITIONS]

    rivals = among.filter(game_fps=described.game_fps).order_by("pk")
    same = [each for each in rivals if key(each) == key(described)]
    return min(same, key=lambda each: Conditions.of(each) != Conditions.of(described), default=None)


def _add_game(title: str, is_demonstration: bool) -> Game:
    stem = slugify(title, allow_unicode=True)[:80] or "game"
    slugs = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    slug = next(slug for slug in slugs if not Game.objects.filter(slug=slug).exists())
    return Game.objects.create(title=title, slug=slug, is_demonstration=is_demonstration)
