"""Routes about one's own account, and for inviting others."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.mixins import DestroyModelMixin, ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts import invitations
from accounts.access import signed_in_user
from accounts.inviting import send_link
from accounts.models import Invitation, Notice, User
from measurements.models import Configuration
from measurements.services.catalogue import configurations_open_to
from measurements.workbench.api import review_serializers as fields
from measurements.workbench.api.base import SignedInView
from measurements.workbench.api.review import EditorsView


class AccountSerializer(s.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["username", "name", "role"]
        read_only_fields = ["username", "role"]


class NoticeSerializer(s.ModelSerializer[Notice]):
    class Meta:
        model = Notice
        fields = ["id", "subject", "body", "path", "is_read", "created_at"]


class OpenConfigurationSerializer(s.ModelSerializer[Configuration]):
    game = s.CharField(source="game.title")

    class Meta:
        model = Configuration
        fields = ["id", "game", "platform", "game_fps", "version", "display", "controller", "settings"]


class AccountView(SignedInView):
    @extend_schema(responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        """Whose token this is."""
        return Response(AccountSerializer(signed_in_user(request)).data)

    @extend_schema(request=AccountSerializer, responses=AccountSerializer)
    def put(self, request: Request) -> Response:
        """Change the name by which publications credit you."""
        user = signed_in_user(request)
        user.name = self.given(AccountSerializer).get("name", "")
        user.save(update_fields=["name"])
        return self.get(request)


class NoticeViewSet(SignedInView, ListModelMixin, GenericViewSet[Notice]):
    """What editors have decided about your runs."""

    serializer_class = NoticeSerializer
    queryset = Notice.objects.none()

    def get_queryset(self) -> QuerySet[Notice]:
        return Notice.objects.filter(user=self.request.user.pk)

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"])
    def read(self, request: Request) -> Response:
        """Mark them all as read."""
        self.get_queryset().update(is_read=True)
        return Response(status=204)


class OpenConfigurationViewSet(SignedInView, ListModelMixin, GenericViewSet[Configuration]):
    """The configurations to which you may add a run."""

    serializer_class = OpenConfigurationSerializer
    queryset = Configuration.objects.none()

    def get_queryset(self) -> QuerySet[Configuration]:
        user = self.request.user
        return configurations_open_to(user) if isinstance(user, User) else super().get_queryset()


class InvitationViewSet(EditorsView, ListModelMixin, DestroyModelMixin, GenericViewSet[Invitation]):
    """Invitations that have not been used."""

    serializer_class = fields.InvitationSerializer
    queryset = Invitation.objects.none()

    def get_queryset(self) -> QuerySet[Invitation]:
        user = self.request.user
        return invitations.revocable_by(user) if isinstance(user, User) else super().get_queryset()

    @extend_schema(request=fields.InviteSerializer, responses={201: fields.SentInvitationSerializer})
    def create(self, request: Request) -> Response:
        data = self.given(fields.InviteSerializer)
        path = invitations.invite(inviter=signed_in_user(request), **data)
        return Response(send_link(request, data["email"], path), 201)
