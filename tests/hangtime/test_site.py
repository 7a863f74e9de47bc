import pytest

pytestmark = pytest.mark.django_db


def test_pages_allow_no_inline_script_or_style(client):
    policy = client.get("/accounts/login/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_sign_in_page_is_accessible(live_server, new_page, check_accessibility, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(f"{live_server.url}/accounts/login/")
    assert page.get_by_role("heading", level=1).inner_text() == "Sign In"
    check_accessibility(page)
