from django import forms
from django.contrib.auth.forms import UserCreationForm

from accounts.models import ApiToken, User


class NewUserForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "name"]


class NameForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["name"]


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": "What the token is for"}
