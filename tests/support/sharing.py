"""Which tests `bin/test --services` runs, and which `bin/test --no-repeats` leaves out."""

# They are slow, and ask nothing of one kind of database.
SQLITE_ONLY = (
    "tests/hangtime/test_access.py",
    *(f"tests/loops/test_{name}.py" for name in ("editing", "maker", "toys", "worksheets", "dying_bounce")),
)
# Each database locks and searches in its own way.
ON_BOTH = ("tests/measurements/workbench/test_races.py", "search")


def _uses_the_database(item):
    fixtures = {"db", "transactional_db", "live_server"} & {*item.fixturenames}
    return bool(item.get_closest_marker("django_db") or fixtures)


def _measures_a_film(item):
    return hasattr(item.module, "clip") and "work" in item.function.__code__.co_names


def runs_on_services(item):
    """A page's layout and scripts are the same on any server, and so is what the engine sees in a video."""
    return (
        _uses_the_database(item)
        and "browser" not in item.fixturenames
        and not _measures_a_film(item)
        and not item.nodeid.startswith(SQLITE_ONLY)
    )


def is_repeat(item):
    is_on_both = any(part in item.nodeid for part in ON_BOTH)
    return bool(item.get_closest_marker("repeat")) or (runs_on_services(item) and not is_on_both)
