"""Every table as lines of JSON: a heading, then a list for each row. Models' own code never runs."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DataError, connection, models, transaction

from hangtime.operations.backups.folder import BackupError

LEFT_OUT = (
    # These would sign in whoever reads the backup.
    *("sessions.Session", "accounts.Mail", "accounts.FirstEditorLink"),
    "operations.Process",  # the old site's
    "measurements.FrameBlock",  # a cache
)


@contextmanager
def one_moment() -> Iterator[None]:
    """Reads inside see the database as it stood, and hold up no writer. `atomic` would lock SQLite."""
    embedded = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if embedded else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def dump(apps: Apps) -> Iterator[bytes]:
    for model in _tables(apps):
        if model._meta.label not in LEFT_OUT:
            fields = [field.attname for field in model._meta.local_concrete_fields if not field.generated]
            yield msgspec.json.encode({"model": model._meta.label, "fields": fields}) + b"\n"
            rows = model._base_manager.order_by(model._meta.pk.attname).values_list(*fields)
            for row in rows.iterator(chunk_size=50):
                yield msgspec.json.encode(row) + b"\n"


@transaction.atomic
def load(apps: Apps, lines: Iterable[bytes]) -> None:
    """Replaces every row, including those with which a new site starts."""
    tables = {model._meta.label: model for model in _tables(apps)}
    names = [model._meta.db_table for model in tables.values()]
    with connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), names):
            cursor.execute(statement)
        for line in map(msgspec.json.decode, lines):
            if isinstance(line, dict):
                meta = tables[line["model"]]._meta
                by_name = {field.attname: field for field in meta.local_concrete_fields}
                fields = [by_name[name] for name in line["fields"]]
                insert = _insert(meta.db_table, fields)
                continue
            try:
                cursor.execute(insert, [_for_database(*pair) for pair in zip(fields, line, strict=True)])
            except DataError as error:  # SQLite holds values that PostgreSQL will not
                raise BackupError(f"This database refuses {meta.verbose_name} {line[0]}: {error}") from error
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _tables(apps: Apps) -> list[type[models.Model]]:
    everything = apps.get_models(include_auto_created=True)
    return [model for model in everything if model._meta.managed and not model._meta.proxy]


def _insert(table: str, fields: "list[models.Field[Any, Any]]") -> str:
    quote = connection.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    return f"INSERT INTO {quote(table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"


def _for_database(field: "models.Field[Any, Any]", value: Any) -> Any:
    return None if value is None else field.get_db_prep_save(field.to_python(value), connection)
