from accounts.models import User
from accounts.names import clean_names


def set_name(*, user: User, name: str) -> None:
    """The name by which later publications credit them."""
    user.name = name
    clean_names(user, ["name"])
    user.save(update_fields=["name"])
