from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from accounts.models import ApiToken, Role, User
from accounts.services import addresses


class FreeAddressForm(forms.ModelForm[User]):
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if "email" in self.changed_data and addresses.is_taken(email, besides=self.instance):
            raise forms.ValidationError(addresses.TAKEN)
        return email.lower()


class NewUserForm(FreeAddressForm, UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "name", "email"]
        help_texts = {"email": "Optional. Without one, a forgotten password cannot be reset by email."}


class NameForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["name"]


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": "What the token is for"}


class InvitationForm(forms.Form):
    email = forms.EmailField(label="Email address")
    role = forms.ChoiceField(choices=Role.choices)

    def __init__(self, *args: Any, inviter: User, **options: Any) -> None:
        super().__init__(*args, **options)
        if not inviter.is_administrator:
            del self.fields["role"]
