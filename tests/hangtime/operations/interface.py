"""Print what other programs may rely on, a line each. Run it as a script, with a checkout on PYTHONPATH.

It imports only the entry points, so it works on any release.
"""

import contextlib
import io
import os
import re
import sys
from unittest import mock

# With these the settings also read the variables that only S3 needs. Nothing connects to them.
S3 = {
    f"HANGTIME_S3_{name}": "http://localhost" for name in ("ENDPOINT", "BUCKET", "ACCESS_KEY", "SECRET_KEY")
}
VARIABLE = re.compile(r"HANGTIME_\w+|(DATABASE|REDIS|EMAIL)_URL")


def entry_points():
    import hangtime.celery
    import hangtime.cli
    import hangtime.wsgi

    for module, name in ((hangtime.celery, "app"), (hangtime.cli, "main"), (hangtime.wsgi, "application")):
        if hasattr(module, name):
            yield f"entry point {module.__name__}:{name}"
    hangtime.celery.app.loader.import_default_modules()
    yield from (f"task {name}" for name in hangtime.celery.app.tasks if not name.startswith("celery."))


def commands():
    from django.core.management import get_commands, load_command_class

    for name, app in get_commands().items():
        yield f"command {name}"
        if not app.startswith(("hangtime", "loops", "measurements", "operations", "readers")):
            continue  # a library's flags are that library's to keep
        with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
            load_command_class(app, name).print_help("hangtime", name)
        for options in re.findall(r"(?m)^  (-.*?)(?:  |$)", text.getvalue()):
            yield from (f"command {name} {flag}" for flag in re.findall(r"(?:^|, )(-[-\w]+)", options))


def routes(patterns=None, prefix=""):
    from django.urls import get_resolver

    for route in get_resolver().url_patterns if patterns is None else patterns:
        # What a view calls its arguments is no part of an address.
        pattern = prefix + re.sub(r"\?P<\w+>", "", route.pattern.regex.pattern.removeprefix("^"))
        if hasattr(route, "url_patterns"):
            yield from routes(route.url_patterns, pattern)
        else:
            yield "route /" + re.sub(r"(\\Z|\$)$", "", pattern).replace("\\-", "-")


def api():
    from drf_spectacular.generators import SchemaGenerator

    schema = SchemaGenerator().get_schema(public=True)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            route = f"api {method.upper()} {path}"
            yield f"{route} is {operation['operationId']}"
            yield from (f"{route} takes {each['name']}" for each in operation.get("parameters", ()))
    for name, component in schema["components"]["schemas"].items():
        yield from (f"api {name} allows {value}" for value in component.get("enum", ()))
        for field, details in component.get("properties", {}).items():
            yield f"api {name}.{field} is {details.get('type', 'given')}"


def tables():
    from django.apps import apps

    return (f"table {model._meta.db_table} of {model._meta.app_label}" for model in apps.get_models())


def interface():
    variables, read = set(), type(os.environ).__getitem__

    def noting(environment, name):
        # Copying the whole environment is no sign that a variable is used.
        if sys._getframe(1).f_code.co_name not in ("__iter__", "copy"):
            variables.add(os.fsdecode(name))
        return read(environment, name)

    os.environ.update(S3)
    with mock.patch.object(type(os.environ), "__getitem__", noting):
        lines = [*entry_points(), *commands(), *routes(), *api(), *tables()]
    settings = (f"setting {name}" for name in variables if VARIABLE.fullmatch(name))
    return sorted({*lines, *settings})


if __name__ == "__main__":
    print("\n".join(interface()))
