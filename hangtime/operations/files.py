"""The stored files of every installed model, and whether they are what they were."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import models

from hangtime.operations.models import Fingerprint

CHUNK = 1 << 20


@dataclass(frozen=True)
class StoredFile:
    name: str
    owner: str  # such as "run 12"
    sha256: str  # empty if none has been taken yet


def stored_files() -> dict[str, StoredFile]:
    fingerprints = dict(Fingerprint.objects.values_list("name", "sha256"))
    found = {}
    for model in apps.get_models():
        fields = {field.name: field for field in model._meta.local_fields}
        for field in fields.values():
            if isinstance(field, models.FileField):
                columns = ["pk", field.name, *({"sha256"} & fields.keys())]
                for pk, name, *own in model._base_manager.values_list(*columns).iterator():
                    if name:
                        sha256 = "".join(own) or fingerprints.get(name, "")
                        found[name] = StoredFile(name, f"{model._meta.verbose_name} {pk}", sha256)
    return found


def sha256_of(name: str) -> str:
    digest = hashlib.sha256()
    with default_storage.open(name) as file:
        for chunk in file.chunks(CHUNK):
            digest.update(chunk)
    return digest.hexdigest()


def fault_in(file: StoredFile) -> str:
    """Empty for a sound file. One that has no hash yet is given one."""
    try:
        sha256 = sha256_of(file.name)
    except FileNotFoundError:
        return "missing"
    if not file.sha256:
        Fingerprint.objects.get_or_create(name=file.name, defaults={"sha256": sha256})
    return "changed" if file.sha256 and file.sha256 != sha256 else ""


def fingerprint_new_files() -> None:
    files = stored_files()
    for name in set(Fingerprint.objects.values_list("name", flat=True)) - files.keys():
        Fingerprint.objects.filter(name=name).delete()
    for file in files.values():
        if not file.sha256:
            fault_in(file)


def names_in_storage(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:  # nothing has been stored yet
        return
    yield from (f"{folder}{name}" for name in files)
    for name in folders:
        yield from names_in_storage(f"{folder}{name}/")
