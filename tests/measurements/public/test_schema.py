"""Schemathesis against the whole API: no server error, and no answer that the schema does not describe."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from accounts.services.tokens import issue_token
from tests.support import runs

pytestmark = pytest.mark.slow

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
HOOKS = """
import schemathesis
schemathesis.serializer.alias("application/offset+octet-stream", "application/octet-stream")
"""
# SCHEMATHESIS_EXAMPLES=100 searches harder, and also walks every boundary that the schema states.
EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 8))
PHASES = "coverage,fuzzing" if "SCHEMATHESIS_EXAMPLES" in os.environ else "fuzzing"
PRIVATE = "^/api/v1/(account|review|runs|uploads)/"


def test_the_schema_is_valid_and_draws_no_warning(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/figures/" in (tmp_path / "schema.yml").read_text()


@pytest.mark.django_db(transaction=True, reset_sequences=True)
@pytest.mark.parametrize("with_token", [False, True])
def test_schemathesis_finds_nothing(
    live_server, made, contributor, administrator, settings, tmp_path, with_token
):
    settings.API_ANONYMOUS_RATE = settings.API_ACCOUNT_RATE = 0
    waiting = [runs.measured(contributor, runs.jumps()).pk for _ in range(6)]  # some will be deleted
    # Most of the time a path names a record that exists, so that real answers are checked and not only 404s.
    known = {
        "id": [1, 2, made.withdrawn.pk, made.embargoed.pk, *waiting],
        "number": [1, 2],
        "slug": ["wobble"],
    }
    known["id"] += ["jump-1-v2-1"]
    known = {name: list(dict.fromkeys([*values, *map(str, values)])) for name, values in known.items()}
    (tmp_path / "hooks.py").write_text(HOOKS)
    dictionaries = "".join(f"[dictionaries.{name}]\nvalues = {values}\n" for name, values in known.items())
    bindings = "".join(f'"path.{name}" = {{ dictionary = "{name}", probability = 0.7 }}\n' for name in known)
    (tmp_path / "schemathesis.toml").write_text(f'hooks = "hooks"\n{dictionaries}[parameters]\n{bindings}')
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{live_server.url}/api/v1/schema/"]
    command += [f"--checks={','.join(CHECKS)}", "--seed=1", "--no-shrink", "--continue-on-failure"]
    command += [f"--phases={PHASES}", "--suppress-health-check=all", "--request-timeout=60"]
    command += [f"--max-examples={EXAMPLES}"]
    command += [f"--{'include' if with_token else 'exclude'}-path-regex={PRIVATE}"]
    if with_token:
        command += [f"--header=Authorization: Bearer {issue_token(user=administrator, name='fuzzing')}"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"no_proxy": "*"}, capture_output=True, text=True
    )
    print(done.stdout, done.stderr)
    assert done.returncode == 0
