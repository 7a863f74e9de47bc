"""The S3 storage and the shared cache, against real servers."""

import io
import random

import pytest
from django.core.files.base import ContentFile

from hangtime.bucket import BucketStorage
from hangtime.cache import RedisCache
from hangtime.operations.outages import StorageError
from tests.support.servers import ACCESS_KEY, SECRET_KEY, new_bucket


@pytest.fixture
def options(s3):
    name = new_bucket(s3.url)["HANGTIME_S3_BUCKET"]
    keys = {"access_key": ACCESS_KEY, "secret_key": SECRET_KEY}
    return {"endpoint_url": s3.url, "bucket_name": name, "region_name": "us-east-1", **keys}


def test_a_stored_file_reads_seeks_and_reopens_like_one_on_disk(options):
    storage, content = BucketStorage(**options), random.Random(1).randbytes(9 << 20)
    name = storage.save("captures/one", ContentFile(content))
    assert storage.save(name, ContentFile(b"")) != name
    with storage.open(name) as file:
        assert file.size == len(content)
        file.seek(5_000_000)
        assert file.read(100_000) == content[5_000_000:5_100_000]
        file.seek(-3, io.SEEK_END)
        assert (file.read(), file.read()) == (content[-3:], b"")
    with file.open():
        assert b"".join(file.chunks()) == content
    storage.delete(name)
    with pytest.raises(FileNotFoundError):
        storage.open(name)


def test_a_wrong_key_is_an_error_of_the_storage_and_not_a_missing_file(options):
    storage = BucketStorage(**options | {"secret_key": "mistyped"})
    for use in (storage.open, storage.listdir, lambda name: storage.save(name, ContentFile(b"x"))):
        with pytest.raises(StorageError, match="S3 answered"):
            use("captures/one")


def test_counts_are_shared_and_go_on_without_redis(redis, caplog):
    one, other = (RedisCache(redis.url, {}) for _ in range(2))
    one.set("attempts", 1)
    assert (other.shared.get("attempts"), other.get("absent", 0)) == (1, 0)
    redis.stop()
    one.set("attempts", 2)
    assert one.get("attempts") == 2
    assert caplog.text.count("The shared cache failed") == 1
    redis.start()
    one.set("attempts", 3)
    assert (one.get("attempts"), other.shared.get("attempts")) == (3, 3)
