"""The lock under which changes to more than one row take turns. SQLite's transactions do so anyway."""

from django.db import connection
from django.db.transaction import TransactionManagementError

KEY = int.from_bytes(b"hangtime")


def lock_site() -> None:
    """Held until the transaction ends. Take it before any row's lock, and do no slow work under it."""
    if not connection.in_atomic_block:
        raise TransactionManagementError("The site's lock needs a transaction.")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [KEY])
