import os

import pytest

from tests.support.browser import browser, check_accessibility, new_page, page, sign_in  # noqa: F401
from tests.support.servers import postgres_url, redis_url  # noqa: F401
from tests.support.site import PASSWORD, new_site  # noqa: F401


def _fail_a_skip_in_ci(report):
    if (
        report.skipped
        and not hasattr(report, "wasxfail")
        and os.environ.get("CI", "").lower() in ("true", "1")
    ):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))


@pytest.fixture
def contributor(django_user_model):
    return django_user_model.objects.create_user("contributor", password=PASSWORD)


@pytest.fixture
def editor(django_user_model):
    return django_user_model.objects.create_user("editor", password=PASSWORD, role="editor")


@pytest.fixture
def administrator(django_user_model):
    return django_user_model.objects.create_superuser("administrator", password=PASSWORD)
