from django.db.models import QuerySet
from rest_framework import serializers as s
from rest_framework.mixins import ListModelMixin
from rest_framework.viewsets import GenericViewSet

from accounts.api.base import SignedInView
from accounts.models import User
from measurements.models import Configuration
from measurements.services.catalogue import configurations_open_to


class OpenConfigurationSerializer(s.ModelSerializer[Configuration]):
    game = s.CharField(source="known_title")

    class Meta:
        model = Configuration
        fields = ["id", "game", "platform", "game_fps", "version", "display", "controller", "settings"]


class OpenConfigurationViewSet(SignedInView, ListModelMixin, GenericViewSet[Configuration]):
    """The configurations to which you may add a run."""

    serializer_class = OpenConfigurationSerializer
    queryset = Configuration.objects.none()

    def get_queryset(self) -> QuerySet[Configuration]:
        user = self.request.user
        return configurations_open_to(user) if isinstance(user, User) else super().get_queryset()
