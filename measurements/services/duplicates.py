"""Games and configurations that are probably one. An editor decides."""

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import TypeVar

from django.db import transaction

from accounts.access import check_editor
from accounts.models import User
from accounts.services.site_lock import lock_site
from measurements.models import Configuration, Game
from measurements.models.games import CONDITIONS
from measurements.services.catalogue_log import log_change
from measurements.services.details import is_same_rate
from publishing.text import folded

Row = TypeVar("Row", Game, Configuration)

ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")  # X is more often a letter, as in Mega Man X
NUMERALS = {numeral: str(number) for number, numeral in enumerate(ROMAN, 1)}
SMALL_WORDS = ("the", "a", "and")  # "and", since punctuation such as & is dropped
SHORTEST_MISSPELT = 6  # letters. Among shorter titles, one letter's difference is often another game.


def likely_games() -> list[tuple[Game, Game]]:
    games = Game.objects.at_the_desk().filter(is_demonstration=False)
    apart = set(Game.differs_from.through.objects.values_list("from_game", "to_game"))
    pairs = sorted(_alike() - apart)
    found = games.in_bulk({pk for pair in pairs for pk in pair})
    return [(found[one], found[other]) for one, other in pairs]


def look_alikes(new: Collection[Game]) -> dict[str, list[str]]:
    """The titles that each of these games' is close to."""
    ids, found = {game.pk for game in new}, defaultdict(list)
    for one, other in likely_games() if new else ():
        if other.pk in ids:
            found[other.title].append(one.title)
    return dict(found)


def likely_configurations() -> list[tuple[Configuration, Configuration]]:
    """Of one game and nominal rate, and differing only in spelling or in what one of them leaves out."""
    links = Configuration.differs_from.through.objects
    apart = set(links.values_list("from_configuration", "to_configuration"))
    by_game = defaultdict(list)
    for configuration in Configuration.objects.at_the_desk().select_related("game").order_by("pk"):
        by_game[configuration.game_id].append(configuration)
    return [
        (one, other)
        for configurations in by_game.values()
        for one, other in itertools.combinations(configurations, 2)
        if (one.pk, other.pk) not in apart and _may_be_one(one, other)
    ]


@transaction.atomic
def keep_apart(editor: User, one: Row, other: Row) -> str:
    """They are no longer pointed out. Returns what was done."""
    check_editor(editor)
    lock_site()
    summary = f"Noted that “{one}” and “{other}” are not the same."
    if not one.differs_from.filter(pk=other.pk).exists():
        one.differs_from.add(other)
        log_change(editor, summary, *(each if isinstance(each, Game) else each.game for each in (one, other)))
    return summary


def _alike() -> set[tuple[int, int]]:
    """Titles one slip apart share a key once a letter is dropped, so no pair needs comparing."""
    holders = defaultdict(set)
    games = Game.objects.at_the_desk().filter(is_demonstration=False)
    for pk, *names in games.values_list("pk", "title", "names__name"):
        for name in filter(None, names):
            for key in _keys(name):
                holders[key].add(pk)
    return {pair for ids in holders.values() for pair in itertools.combinations(sorted(ids), 2)}


def _keys(title: str) -> Iterator[tuple[str, str]]:
    """Letters and digits apart, since a sequel's number must match in full."""
    words = [NUMERALS.get(word, word) for word in folded(title).split()]
    text = "".join([word for word in words if word not in SMALL_WORDS] or words)
    letters, digits = re.sub(r"\d", "", text), re.sub(r"\D", "", text)
    yield letters, digits
    if len(letters) >= SHORTEST_MISSPELT:
        yield from ((letters[:at] + letters[at + 1 :], digits) for at in range(len(letters)))


def _may_be_one(one: Configuration, other: Configuration) -> bool:
    def agree(name: str) -> bool:
        first, second = getattr(one, name), getattr(other, name)
        return not (first and second) or bool({*_keys(first)} & {*_keys(second)})

    return is_same_rate(one.game_fps, other.game_fps) and all(map(agree, CONDITIONS))
