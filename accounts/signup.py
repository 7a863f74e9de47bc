from django import forms
from django.http import HttpRequest

from accounts.models import User
from accounts.names import clean_name
from accounts.services.profile import set_name


class BylineForm(forms.Form):
    """What sign-up asks beside allauth's own fields."""

    name = forms.CharField(
        label="Name (optional)",
        max_length=150,
        required=False,
        help_text="As publications should credit you.",
    )
    field_order = ["username", "name", "email", "password1", "password2"]

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"], 150)

    def signup(self, request: HttpRequest, user: User) -> None:
        set_name(user=user, name=self.cleaned_data["name"])
