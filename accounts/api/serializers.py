from typing import Any

from rest_framework import serializers as s

from accounts.models import Invitation, Notice, Role, User


class AccountSerializer(s.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["username", "name", "role"]
        read_only_fields = ["username", "role"]


class NoticeSerializer(s.ModelSerializer[Notice]):
    class Meta:
        model = Notice
        fields = ["id", "subject", "body", "path", "is_read", "created_at"]


class InviteSerializer(s.Serializer[Any]):
    email = s.EmailField(max_length=254)
    role = s.ChoiceField(Role.choices, default=Role.CONTRIBUTOR)


class InvitationSerializer(s.ModelSerializer[Invitation]):
    mail = s.CharField(
        source="mail.state",
        allow_null=True,
        help_text="Its email: queued, sent, printed, failing or failed. Null after a week.",
    )

    class Meta:
        model = Invitation
        fields = ["id", "email", "role", "expires_at", "mail"]


class SentInvitationSerializer(s.Serializer[Any]):
    link = s.URLField()
    emailed = s.BooleanField(help_text="The mail server has taken it. If not, it may still go: see the list.")
