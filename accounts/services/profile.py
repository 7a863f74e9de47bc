from accounts.models import User


def set_name(*, user: User, name: str) -> None:
    """The name by which later publications credit them."""
    user.name = name
    user.save(update_fields=["name"])
