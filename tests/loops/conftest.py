import pytest
from django.core.cache import caches

from tests.loops.support import Desk


@pytest.fixture
def desk(editor):
    return Desk(editor)


@pytest.fixture
def export_cache(settings, tmp_path):
    """An empty one."""
    settings.CACHES = settings.CACHES | {"exports": settings.CACHES["exports"] | {"LOCATION": str(tmp_path)}}
    return caches["exports"]
