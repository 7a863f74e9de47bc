"""`bin/test --services`: the tests that use the database, on PostgreSQL, Redis and S3."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.servers import new_bucket, new_database, postgres_server, redis_server, s3_server


def settings_for_this_process():
    if not (urls := json.loads(os.environ.get("TEST_SERVICES", "{}"))):
        return {}
    number = os.environ.get("PYTEST_XDIST_WORKER", "0").removeprefix("gw")
    return {
        "REDIS_URL": f"{urls['redis']}/{number}",
        **new_database(urls["postgres"]),
        **new_bucket(urls["s3"]),
    }


if __name__ == "__main__":
    try:
        with postgres_server() as postgres, redis_server() as redis, s3_server() as s3:
            urls = {"postgres": postgres.url, "redis": redis.url, "s3": s3.url}
            environment = os.environ | {"TEST_SERVICES": json.dumps(urls)}
            sys.exit(subprocess.call([sys.executable, "-P", "-m", "pytest", *sys.argv[1:]], env=environment))
    except pytest.skip.Exception as missing:
        sys.exit(f"{missing.msg} `.ci/run services` installs it.")
