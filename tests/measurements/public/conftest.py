import pytest
from django.core.cache import cache

from tests.measurements.public import samples


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture
def made(contributor, editor):
    return samples.collection(contributor, editor)
