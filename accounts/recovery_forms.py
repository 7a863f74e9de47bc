"""allauth's forms for an address and a password, with this site's rules."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.models import User
from accounts.services import addresses, mail, tokens


class ChangeAddressForm(allauth.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email = str(super().clean_email())
        if addresses.is_taken(email):
            raise forms.ValidationError(addresses.TAKEN)
        return email

    def save(self, request: HttpRequest) -> Any:
        email = self.cleaned_data["email"]
        address = addresses.ask_to_change(request=request, user=self.user, email=email)
        if mail.has_server():
            said = render_to_string("account/messages/email_confirmation_sent.txt", {"email": email})
            messages.info(request, said.strip())
        else:
            messages.success(request, f"Your address is now {email}.")
        return address


class AskForResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email = str(super().clean_email())
        self.users = addresses.resettable_by(email)
        return email


class _OffersToRevokeTokens(forms.Form):
    """Whoever had the old password could have made a token, which would outlive it."""

    user: User | None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.user and self.user.tokens.exists():
            self.fields["revoke_tokens"] = forms.BooleanField(
                label="Also revoke my API tokens",
                required=False,
                initial=True,
                help_text="Unless you do, they keep working for whoever has them.",
            )

    @transaction.atomic
    def save(self) -> None:
        super().save()  # type: ignore[misc]
        if self.user and self.cleaned_data.get("revoke_tokens"):
            tokens.revoke_all_tokens(self.user)


class ResetForm(_OffersToRevokeTokens, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class NewPasswordForm(_OffersToRevokeTokens, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass
