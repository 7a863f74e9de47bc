"""Send one file over tus. The site knows it by its hash, so nothing is remembered here."""

import hashlib
from base64 import b64encode
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from measurements.cli.site import Site, SubmitError

CHUNK_BYTES = 8 << 20


def send(site: Site, video: Path, fields: Mapping[str, bytes], progress: Callable[[int], None]) -> Any:
    """The finished upload, as the API describes it."""
    with video.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest().encode()
        size = file.tell()
        name = video.name.encode(errors="replace")
        metadata = {**fields, "filename": name, "sha256": digest, "fingerprint": digest}
        headers = {
            "Upload-Length": str(size),
            "Upload-Metadata": ",".join(
                f"{key} {b64encode(text).decode()}" for key, text in metadata.items()
            ),
        }
        path = f"uploads/{site.json('POST', 'uploads/', headers=headers)['id']}/"
        known: list[int] = []  # the offset, for as long as every answer has arrived

        def advance() -> int:
            offset = known.pop() if known else int(site.request("HEAD", path).headers["Upload-Offset"])
            progress(offset)
            if offset < size:
                file.seek(offset)
                if not (chunk := file.read(min(CHUNK_BYTES, size - offset))):
                    raise SubmitError("The file changed while it was being sent.")
                at = {"Upload-Offset": str(offset), "Content-Type": "application/offset+octet-stream"}
                known.append(
                    int(site.request("PATCH", path, data=chunk, headers=at).headers["Upload-Offset"])
                )
            return offset

        while site.retrying(advance) < size:
            pass
    return site.json("GET", path)
