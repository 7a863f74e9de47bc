"""Which tests `bin/test --quick` runs."""

SLOW_FIXTURES = {"browser", "live_server", "new_site", "postgres", "redis", "s3"}
# A test module that imports from one of these makes videos.
FILMING = (
    "measurements.simulator",
    "tests.clips",
    "tests.measurements.engine.measuring",
    "tests.measurements.engine.video",
    "tests.measurements.inspection.filmed",
)


def is_quick(item):
    origins = (
        getattr(value, "__module__", None) or getattr(value, "__name__", "")
        for value in vars(item.module).values()
    )
    films = any(isinstance(origin, str) and origin.startswith(FILMING) for origin in origins)
    return not (films or item.get_closest_marker("slow") or SLOW_FIXTURES & {*item.fixturenames})
