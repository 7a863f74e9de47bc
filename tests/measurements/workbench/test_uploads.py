"""Resumable uploads, by tus 1.0."""

import hashlib
import io
import tracemalloc
from base64 import b64encode

import pytest
from django.http import UnreadablePostError
from tusclient.client import TusClient

from accounts.services.tokens import issue_token
from measurements.models import Run, Upload
from measurements.services import uploads
from tests.support.runs import upload

pytestmark = pytest.mark.django_db

FIELDS = {
    "game": "Léap",
    "platform": "Console",
    "game_fps": "60",
    "protocol": "jump",
    "agree_to_licence": "true",
}
TUS = {"Tus-Resumable": "1.0.0"}
VIDEO = bytes(range(256)) * 4


@pytest.fixture(autouse=True)
def _signed_in(client, contributor, settings, tmp_path):
    settings.UPLOADS_FOLDER = tmp_path
    client.force_login(contributor)


def create(client, length=1024, **fields):
    metadata = ",".join(
        f"{key} {b64encode(text.encode()).decode()}" for key, text in (FIELDS | fields).items()
    )
    return client.post(
        "/api/v1/uploads/", headers=TUS | {"Upload-Length": str(length), "Upload-Metadata": metadata}
    )


def patch(client, url, offset, piece, kind="application/offset+octet-stream"):
    return client.patch(url, piece, kind, headers=TUS | {"Upload-Offset": str(offset)})


def offset_of(client, url):
    return int(client.head(url, headers=TUS)["Upload-Offset"])


@pytest.mark.django_db(transaction=True)
def test_another_tus_client_can_stop_and_resume(live_server, contributor, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    token = {"Authorization": f"Bearer {issue_token(user=contributor, name='tests')}"}
    tus = TusClient(f"{live_server.url}/api/v1/uploads/", token)
    first = tus.uploader(
        file_stream=io.BytesIO(VIDEO), chunk_size=300, metadata=FIELDS | {"filename": "ü.mov"}
    )
    first.upload(stop_at=600)
    assert not Run.objects.exists()

    second = tus.uploader(file_stream=io.BytesIO(VIDEO), chunk_size=300, url=first.url)
    assert second.offset == 600
    second.upload()
    run = Run.objects.get()
    with run.video.open("rb") as stored:
        assert stored.read() == VIDEO
    assert (run.file_name, run.configuration.game.title, run.state) == ("ü.mov", "Léap", "probing")
    assert list(tmp_path.iterdir()) == []


def test_the_protocols_own_refusals(client):
    url = create(client)["Location"]
    assert "creation" in client.options("/api/v1/uploads/")["Tus-Extension"]
    assert client.head(url).status_code == 412
    assert patch(client, url, 0, b"x", "video/mp4").status_code == 415
    assert patch(client, url, 5, b"x").status_code == 409
    assert patch(client, url, 0, VIDEO + b"x").status_code == 413
    assert patch(client, url, "-1", b"x").status_code == 400
    assert offset_of(client, url) == 0
    assert client.post(url, headers=TUS | {"X-HTTP-Method-Override": "DELETE"}).status_code == 204
    assert client.head(url, headers=TUS).status_code == 404


def test_what_would_be_refused_is_refused_before_any_video_is_sent(client, settings):
    assert set(create(client, platform="", protocol="buffer").json()["errors"]) == {"platform", "case"}
    assert "CC BY" in create(client, agree_to_licence="false").json()["detail"]
    assert "20 GB" in create(client, 20 * 10**9 + 1).json()["detail"]
    settings.UPLOAD_QUOTA_BYTES = 30 * 10**9
    assert create(client, 20 * 10**9).status_code == 201
    over = create(client, 11 * 10**9)
    assert (over.status_code, "20 GB is in use" in over.json()["detail"]) == (413, True)
    assert Upload.objects.count() == 1


def test_a_dropped_connection_keeps_what_arrived_and_cannot_write_after_the_resume(client):
    url = create(client)["Location"]

    def dying(size, pieces=iter([VIDEO[:100]])):  # noqa: B008
        for piece in pieces:
            return piece
        raise UnreadablePostError

    with pytest.raises(UnreadablePostError):
        uploads.receive(upload=Upload.objects.get(), offset=0, read=dying)
    assert offset_of(client, url) == 100

    def overtaken(size):
        patch(client, url, 100, VIDEO[100:500])
        return VIDEO[100:200]

    with pytest.raises(uploads.WrongOffset):
        uploads.receive(upload=Upload.objects.get(), offset=100, read=overtaken)
    patch(client, url, 500, VIDEO[500:])
    assert Run.objects.get().sha256 == hashlib.sha256(VIDEO).hexdigest()


def test_a_server_stopped_after_the_last_byte_still_makes_one_run(client):
    url = create(client)["Location"]
    Upload.objects.get().path.write_bytes(VIDEO)
    assert [offset_of(client, url) for _ in range(2)] == [1024, 1024]
    assert client.get(url).json()["run"] == Run.objects.get().pk


def test_a_file_is_recognised_by_its_hash_but_only_to_its_owner(client, contributor, editor):
    run, digest = upload(contributor, VIDEO), hashlib.sha256(VIDEO).hexdigest()
    assert create(client, sha256=digest).json().items() >= {"run": run.pk, "offset": 1024}.items()
    url = create(client)["Location"]
    patch(client, url, 0, VIDEO)
    assert client.get(url).json().items() >= {"run": run.pk, "recognised": True}.items()
    assert Run.objects.count() == 1

    client.force_login(editor)
    assert create(client, sha256=digest).json()["run"] is None


def test_bytes_that_do_not_match_the_declared_hash_make_no_run(client):
    url = create(client, sha256="0" * 64)["Location"]
    assert "SHA-256" in patch(client, url, 0, VIDEO).json()["detail"]
    assert not Run.objects.exists()


def test_memory_does_not_grow_with_the_file(client, settings, tmp_path):
    disk = {"BACKEND": "django.core.files.storage.FileSystemStorage", "OPTIONS": {"location": tmp_path}}
    settings.STORAGES = settings.STORAGES | {"default": disk}  # S3's client has fixed buffers of its own
    create(client, 64 << 20)
    sent = Upload.objects.get()
    sizes = iter([1 << 20] * 64)
    tracemalloc.start()
    uploads.receive(upload=sent, offset=0, read=lambda _: bytes(next(sizes, 0)))
    uploads.finish_if_whole(sent)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert Run.objects.get().size == 64 << 20
    assert peak < 8 << 20
    sent.run.video.delete()


def test_an_abandoned_upload_expires_with_its_file(client, settings, tmp_path):
    url = create(client)["Location"]
    patch(client, url, 0, VIDEO[:10])
    uploads.expire_uploads()
    assert offset_of(client, url) == 10
    settings.UPLOAD_EXPIRY_SECONDS = -1
    uploads.expire_uploads()
    assert (Upload.objects.count(), list(tmp_path.iterdir())) == (0, [])


def test_head_gives_back_the_metadata_as_it_was_sent(client):
    created = create(client, filename="ü.mov")
    sent = created.wsgi_request.headers["Upload-Metadata"]
    assert client.head(created["Location"], headers=TUS)["Upload-Metadata"] == sent
    patch(client, created["Location"], 0, VIDEO)
    assert client.head(created["Location"], headers=TUS)["Upload-Metadata"] == sent
