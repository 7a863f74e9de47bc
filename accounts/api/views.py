"""Routes about one's own account, and for inviting others."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts.access import signed_in_user
from accounts.api import serializers as fields
from accounts.api.base import EditorsView, SignedInView
from accounts.models import Invitation, Notice, User
from accounts.services import invitations, mail, notices
from accounts.services.profile import set_name

MAIL_PATIENCE = 2  # seconds


class AccountView(SignedInView):
    @extend_schema(responses=fields.AccountSerializer)
    def get(self, request: Request) -> Response:
        """Whose token this is."""
        return Response(fields.AccountSerializer(signed_in_user(request)).data)

    @extend_schema(request=fields.AccountSerializer, responses=fields.AccountSerializer)
    def put(self, request: Request) -> Response:
        """Change the name by which publications credit you."""
        set_name(user=signed_in_user(request), name=self.given(fields.AccountSerializer).get("name", ""))
        return self.get(request)


class NoticeViewSet(SignedInView, ListModelMixin, GenericViewSet[Notice]):
    """What editors have decided about your runs."""

    serializer_class = fields.NoticeSerializer
    queryset = Notice.objects.none()

    def get_queryset(self) -> QuerySet[Notice]:
        return Notice.objects.filter(user=self.request.user.pk)

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"])
    def read(self, request: Request) -> Response:
        """Mark them all as read."""
        notices.set_read(self.get_queryset())
        return Response(status=204)


class InvitationViewSet(EditorsView, ListModelMixin, GenericViewSet[Invitation]):
    """Invitations that have not been used."""

    serializer_class = fields.InvitationSerializer
    queryset = Invitation.objects.none()

    def get_queryset(self) -> QuerySet[Invitation]:
        user = self.request.user
        return invitations.revocable_by(user) if isinstance(user, User) else super().get_queryset()

    @extend_schema(request=fields.InviteSerializer, responses={201: fields.SentInvitationSerializer})
    def create(self, request: Request) -> Response:
        data = self.given(fields.InviteSerializer)
        link, queued = invitations.invite(request=request, inviter=signed_in_user(request), **data)
        is_hopeful = mail.has_server() and not mail.is_failing()
        return Response({"link": link, "emailed": is_hopeful and mail.wait_for(queued, MAIL_PATIENCE)}, 201)

    def destroy(self, request: Request, pk: str) -> Response:
        invitations.revoke(self.get_object())
        return Response(status=204)
