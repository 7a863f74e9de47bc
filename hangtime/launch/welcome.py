from django.urls import reverse

from accounts.services.first_editor import first_editor_path


def how_to_sign_in(address: str) -> str:
    if path := first_editor_path():
        return f"To become the first editor, open this link and choose a password:\n\n  {address}{path}"
    return (
        f"Sign in at {address}{reverse('account_login')}\nA lost password: hangtime changepassword USERNAME"
    )
