"""Find or add the game and configuration that a contributor names."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import slugify

from accounts.models import User
from accounts.names import clean_name, fold
from accounts.services.site_lock import lock_site
from measurements.models import Configuration, Game, GameAddress, Publication, Run
from measurements.models.games import CONDITIONS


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


def configurations_open_to(user: User, *, with_merged: bool = False) -> QuerySet[Configuration]:
    """Those that `user` may add a run to. Other people's unpublished games are not theirs to know of.

    `with_merged` is for an id that they may have kept. A merged configuration is a stand-in.
    """
    published = Q(pk__in=Publication.objects.public().values("configuration"), merged_into=None)
    runs = Run.objects.visible_to(user)
    seen = Q(pk__in=runs.values("configuration"))
    if not user.is_editor:
        hidden = runs.exclude(stand_in=None).exclude(configuration__in=_announced())
        seen = Q(pk__in=runs.exclude(pk__in=hidden).values("configuration"))
        seen |= Q(pk__in=hidden.values("stand_in"))
    if with_merged:
        seen |= Q(merged_into__in=Configuration.objects.filter(published | seen))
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
    if (game := game_named(title, is_demonstration)) is None:
        described.game = add_game(title, is_demonstration)
        described.save()
        return described

    same = same_as(described, Configuration.objects.real().filter(game=game))
    described.game = game
    if contributor and not contributor.is_editor and not (same and same.is_announced):
        known = configurations_open_to(contributor).filter(game=game)
        if own := same_as(described, known):
            return own
        if not game.is_announced:
            described.stated_title = next((each.known_title for each in known), title)
        described.stands_for = same
    elif same:
        return same
    described.save()
    return described


def game_named(title: str, is_demonstration: bool = False) -> Game | None:
    games = Game.objects.named(title).filter(is_demonstration=is_demonstration)
    # Games from an earlier release may share a key, and so may a renamed game and a private one.
    if len(games) > 1:
        games = games.at_the_desk() or games
    return min(
        games, key=lambda game: (game.title != title, game.title_key != fold(title), game.pk), default=None
    )


def respell(*, run: Run, title: str, conditions: Conditions) -> None:
    """Take the contributor's new capitals and spacing, for what nobody else sees under the old ones."""
    lock_site()
    known, game = run.known_configuration, run.configuration.game
    if not (title.strip() and conditions.platform.strip()):
        return
    typed = describe_configuration(title=title, game_fps=known.game_fps, conditions=conditions)
    others = Run.objects.filter(configuration__game=game).exclude(contributor=run.contributor)
    published = Publication.objects.filter(configuration__game=game)
    if fold(typed.game.title) == fold(known.known_title) and not game.is_announced:
        own = Run.objects.filter(configuration__game=game, contributor=run.contributor)
        spelt = game.configurations.filter(pk__in=[each.known_configuration.pk for each in own])
        if others.exists() or published.exists() or game.title_key != fold(typed.game.title):
            spelt.update(stated_title=typed.game.title)
        else:
            spelt.update(stated_title="")
            retitle(game, typed.game.title)
    is_shared = others.filter(configuration=known, stand_in=None).exists() or known.publications.exists()
    if _key(typed) == _key(known) and not is_shared:
        Configuration.objects.filter(pk=known.pk).update(**asdict(Conditions.of(typed)))
    for each in filter(None, (run.configuration, run.stand_in)):
        each.refresh_from_db()


@contextmanager
def leaving(run: Run) -> Iterator[None]:
    """Around a change that may save `run` under another configuration, or delete it."""
    was = run.configuration, run.stand_in
    yield
    if run.pk is None or was != (run.configuration, run.stand_in):
        forget_unused(*was)


def forget_unused(*configurations: Configuration | None) -> None:
    """Delete whichever of these nothing uses, and their games if nothing is left of them."""
    lock_site()
    ids = [each.pk for each in configurations if each]
    # Stand-ins first, since one that is in use keeps its configuration.
    found = sorted(Configuration.objects.filter(pk__in=ids), key=lambda each: each.stands_for_id is None)
    for configuration in found:
        if not _is_used(configuration):
            configuration.delete()
    for game in Game.objects.filter(pk__in=[each.game_id for each in found]):
        if game.configurations.exists():
            _take_remaining_spelling(game)
        else:
            game.delete()


def retitle(game: Game, title: str) -> None:
    """A slug that readers may have seen goes on leading to the game."""
    slug = _free_slug(title, game) if slug_of(title) != slug_of(game.title) else game.slug
    game.addresses.filter(slug=slug).delete()
    if slug != game.slug and game.is_announced:
        GameAddress.objects.create(game=game, slug=game.slug)
    game.title, game.slug = title, slug
    game.save()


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


def same_as(described: Configuration, among: QuerySet[Configuration]) -> Configuration | None:
    rivals = among.filter(game_fps=described.game_fps).order_by("pk")
    same = [each for each in rivals if _key(each) == _key(described)]
    return min(same, key=lambda each: Conditions.of(each) != Conditions.of(described), default=None)


def add_game(title: str, is_demonstration: bool = False) -> Game:
    return Game.objects.create(title=title, slug=_free_slug(title), is_demonstration=is_demonstration)


def _key(configuration: Configuration) -> list[str]:
    return [fold(getattr(configuration, name)) for name in CONDITIONS]


def slug_of(title: str) -> str:
    return slugify(title, allow_unicode=True)[:80] or "game"


def _free_slug(title: str, game: Game | None = None) -> str:
    stem, pk = slug_of(title), game.pk if game else 0
    taken = Game.objects.exclude(pk=pk), GameAddress.objects.exclude(game=pk)
    slugs = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(slug for slug in slugs if not any(rows.filter(slug=slug).exists() for rows in taken))


def _is_used(configuration: Configuration) -> bool:
    """Deleting it would take its stand-ins and those merged into it too."""
    pk = configuration.pk
    family = Configuration.objects.filter(Q(pk=pk) | Q(stands_for=pk) | Q(merged_into=pk))
    ids = list(family.values_list("pk", flat=True))
    return (
        Run.objects.filter(Q(configuration__in=ids) | Q(stand_in__in=ids)).exists()
        or Publication.objects.filter(configuration__in=ids).exists()
        or configuration.entries.exists()
    )


def _take_remaining_spelling(game: Game) -> None:
    """Once whoever first typed a name has gone, it is spelt as the next person typed it."""
    if Publication.objects.filter(configuration__game=game).exists() or game.log.exists():
        return
    runs = list(Run.objects.filter(configuration__game=game).order_by("pk"))
    for configuration in {run.configuration for run in runs}:
        stand_ins = [run.stand_in for run in runs if run.configuration == configuration]
        if stand_ins[0] and all(stand_ins) and _key(stand_ins[0]) == _key(configuration):
            Configuration.objects.filter(pk=configuration.pk).update(**asdict(Conditions.of(stand_ins[0])))
    titles = [run.known_configuration.stated_title for run in runs]
    if titles and all(titles) and fold(titles[0]) == game.title_key:
        retitle(game, titles[0])
