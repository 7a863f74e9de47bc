import os

import pytest

from tests.measurements.engine.video import clips

os.environ.setdefault("SVT_LOG", "1")  # the AV1 encoder would print its settings


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    """96 frames at 240 fps with the index at the front, bulky enough to cut and to damage."""
    path = tmp_path_factory.mktemp("clips") / "clean.mp4"
    return clips.write(path, 96, noise=90, muxer={"movflags": "faststart"})
