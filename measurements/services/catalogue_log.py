from accounts.models import User
from measurements.models import CatalogueChange, Game


def log_change(author: User, summary: str, *games: Game) -> str:
    """Returns `summary`, which is also what its author is told."""
    change = CatalogueChange.objects.create(author=author, author_name=str(author), summary=summary)
    change.games.set(Game.objects.filter(pk__in=[game.pk for game in games]))
    return summary
