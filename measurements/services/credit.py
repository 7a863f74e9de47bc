"""CC BY asks for credit, so a contributor's name outlives their account."""

from accounts.models import User
from measurements.models import Run


def keep_credit(instance: User, **unused: object) -> None:
    Run.objects.filter(contributor=instance).update(former_contributor=str(instance))
