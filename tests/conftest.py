import os

import pytest
from django.core.cache import cache

from tests.support.browser import browser, check_accessibility, new_page, page, sign_in  # noqa: F401
from tests.support.quick import is_quick
from tests.support.servers import postgres, redis, s3, services  # noqa: F401
from tests.support.sharing import is_repeat, runs_on_services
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


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out what needs a browser, a server or a video"
    )
    parser.addoption(
        "--no-repeats", action="store_true", help="leave out what --services runs, and what is marked repeat"
    )


def pytest_collection_modifyitems(config, items):
    kept = list(filter(is_quick, items)) if config.getoption("quick") else items
    if "TEST_SERVICES" in os.environ:
        kept = list(filter(runs_on_services, kept))
    if config.getoption("no_repeats"):
        kept = [item for item in kept if not is_repeat(item)]
    config.hook.pytest_deselected(items=list({*items} - {*kept}))
    items[:] = kept


@pytest.fixture(autouse=True)
def _forget_request_counts():
    cache.clear()


@pytest.fixture
def contributor(django_user_model):
    return django_user_model.objects.create_user("contributor", password=PASSWORD)


@pytest.fixture
def editor(django_user_model):
    return django_user_model.objects.create_user("editor", password=PASSWORD, role="editor")


@pytest.fixture
def administrator(django_user_model):
    return django_user_model.objects.create_superuser("administrator", password=PASSWORD)
