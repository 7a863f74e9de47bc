"""Twenty uploads at once, on one analysis worker and on two: .venv/bin/python -m benchmarks.throughput

Each part of the site is a process of its own, on PostgreSQL, Redis and S3 servers that this starts.
"""

import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.clips import clip
from tests.support.cluster import Cluster
from tests.support.servers import new_bucket, new_database, postgres_server, redis_server, s3_server
from tests.support.site import Visitor

UPLOADS = 20
GIVE_UP_AFTER = 1800  # seconds


def measure(site: Cluster, workers: list[str]) -> str:
    video, filmed = clip()
    site.prepare()
    site.run("web", "quick", *workers)
    site.wait_for_workers("quick", *workers)
    editor, reader, waits = site.first_editor(), Visitor(site), []
    unfinished = "SELECT 1 FROM measurements_run WHERE state IN ('probing', 'measuring')"
    began = time.monotonic()
    with ThreadPoolExecutor(UPLOADS) as pool:
        uploads = [pool.submit(editor.upload, video, filmed.setup, f"Game {n}") for n in range(UPLOADS)]
        while not all(upload.done() for upload in uploads) or site.rows(unfinished):
            if time.monotonic() - began > GIVE_UP_AFTER:
                raise TimeoutError(site.output)
            page = reader.get("/")
            page.raise_for_status()
            waits.append(page.elapsed.total_seconds() * 1000)
            time.sleep(0.5)
    seconds = time.monotonic() - began
    [(measured,)] = site.rows("SELECT count(*) FROM measurements_run WHERE state = 'measured'")
    return (
        f"{len(workers)} worker(s): {measured} of {UPLOADS} measured in {seconds:.0f} s, "
        f"{60 * measured / seconds:.1f} a minute. Home page: median {statistics.median(waits):.0f} ms, "
        f"slowest {max(waits):.0f} ms. Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores."
    )


def main() -> None:
    with postgres_server() as postgres, s3_server() as s3:
        for workers in (["analysis"], ["analysis", "second analysis"]):
            with redis_server() as redis, tempfile.TemporaryDirectory() as folder:
                services = {"REDIS_URL": redis.url, **new_database(postgres.url), **new_bucket(s3.url)}
                with Cluster(Path(folder), services) as site:
                    print(measure(site, workers), flush=True)


if __name__ == "__main__":
    main()
