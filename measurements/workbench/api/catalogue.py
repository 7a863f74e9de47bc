"""Routes that put the catalogue right."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.viewsets import GenericViewSet, ReadOnlyModelViewSet

from accounts.access import signed_in_user
from accounts.api.base import EditorsView, SignedInView
from measurements.models import CatalogueChange, Configuration, Game, Run
from measurements.services import duplicates, merging, moving, naming, spelling
from measurements.services.catalogue import Conditions
from measurements.services.rearranging import Rearrangement, rearranging
from measurements.workbench.api import catalogue_serializers as fields
from measurements.workbench.api.run_serializers import RunSerializer
from measurements.workbench.forms.catalogue import conditions_in
from measurements.workbench.middleware import note_run

Work = Callable[[Rearrangement, dict[str, Any]], None]


def _conditions(configuration: Configuration, changes: Mapping[str, Any]) -> Conditions:
    return conditions_in({**asdict(Conditions.of(configuration)), **changes})


class RearrangingView(EditorsView):
    def rearrange(self, serializer: type[Serializer[Any]], carry_out: Work) -> Response:
        data = self.given(serializer)
        options = {name: data[name] for name in ("explanation", "preview", "shown")}
        with rearranging(signed_in_user(self.request), **options) as work:
            carry_out(work, data)
        return Response(fields.RearrangementSerializer(work).data)


class DeskGameViewSet(RearrangingView, ReadOnlyModelViewSet[Game]):
    """Every game that has a publication, or a run that was sent."""

    serializer_class = fields.DeskGameSerializer
    queryset = Game.objects.none()

    def get_queryset(self) -> QuerySet[Game]:
        search = self.request.query_params.get("search", "") if self.action == "list" else ""
        return naming.games_matching(search.replace("\0", "")[:200]).prefetch_related("names")

    @extend_schema(parameters=[OpenApiParameter("search", str, description="Part of any of its names.")])
    def list(self, request: Request) -> Response:
        return super().list(request)

    @extend_schema(request=fields.GameChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename or describe it. Its old title and address go on leading to it."""
        changes = self.given(fields.GameChangeSerializer)
        naming.describe_game(game=self.get_object(), editor=signed_in_user(request), **changes)
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=fields.MergeGamesSerializer, responses=fields.RearrangementSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: str) -> Response:
        """Merge it into another game."""
        game = self.get_object()
        return self.rearrange(
            fields.MergeGamesSerializer, lambda work, data: merging.merge_games(work, game, data["into"])
        )

    @extend_schema(request=fields.SplitGameSerializer, responses=fields.RearrangementSerializer)
    @action(detail=True, methods=["post"])
    def split(self, request: Request, pk: str) -> Response:
        """Give some of its configurations to another game."""
        game = self.get_object()
        return self.rearrange(
            fields.SplitGameSerializer,
            lambda work, data: merging.split_game(work, game, data["configurations"], data["title"]),
        )

    @extend_schema(request=fields.OtherGameSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def differs(self, request: Request, pk: str) -> Response:
        """Stop listing it and another as likely duplicates."""
        duplicates.keep_apart(
            signed_in_user(request), self.get_object(), self.given(fields.OtherGameSerializer)["other"]
        )
        return Response(status=204)


class DeskConfigurationViewSet(RearrangingView, ReadOnlyModelViewSet[Configuration]):
    """Every configuration that has a publication, or a run that was sent."""

    serializer_class = fields.DeskConfigurationSerializer
    queryset = Configuration.objects.none()

    def get_queryset(self) -> QuerySet[Configuration]:
        found = Configuration.objects.at_the_desk().prefetch_related("entries__issue")
        if self.action == "list" and "game" in self.request.query_params:
            game = self.given(fields.OtherGameSerializer, {"other": self.request.query_params["game"]})[
                "other"
            ]
            return found.filter(game=game)
        return found

    @extend_schema(parameters=[OpenApiParameter("game", int, description="A game's id.")])
    def list(self, request: Request) -> Response:
        return super().list(request)

    @extend_schema(request=fields.ConfigurationChangeSerializer, responses=fields.RearrangementSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Correct its set-up. If that makes it the same as another of its game, the two are merged."""
        own = self.get_object()
        return self.rearrange(
            fields.ConfigurationChangeSerializer,
            lambda work, data: merging.change_configuration(
                work, own, game_fps=data.get("game_fps", own.game_fps), conditions=_conditions(own, data)
            ),
        )

    @extend_schema(request=fields.MergeConfigurationsSerializer, responses=fields.RearrangementSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: str) -> Response:
        """Merge it into another configuration of its game."""
        own = self.get_object()
        return self.rearrange(
            fields.MergeConfigurationsSerializer,
            lambda work, data: merging.merge_configurations(work, own, data["into"]),
        )

    @extend_schema(request=fields.MoveSerializer, responses=fields.RearrangementSerializer)
    @action(detail=True, methods=["post"])
    def move(self, request: Request, pk: str) -> Response:
        """Move runs and entries to another configuration. Moving them to a new one splits this."""
        own = self.get_object()

        def carry_out(work: Rearrangement, data: dict[str, Any]) -> None:
            to = data.get("to") or naming.editors_configuration(
                title=data.get("game", own.game.title),
                game_fps=data.get("game_fps", own.game_fps),
                conditions=_conditions(own, data),
            )
            moving.move(work, own, run_ids=data["runs"], entry_ids=data["entries"], to=to)

        return self.rearrange(fields.MoveSerializer, carry_out)

    @extend_schema(request=fields.RemoveEntriesSerializer, responses=fields.RearrangementSerializer)
    @action(detail=True, methods=["post"], url_path="remove-entries")
    def remove_entries(self, request: Request, pk: str) -> Response:
        """Publish its next version without these entered figures."""
        own = self.get_object()
        return self.rearrange(
            fields.RemoveEntriesSerializer,
            lambda work, data: moving.remove_entries(work, own, data["entries"], data["note"]),
        )

    @extend_schema(request=fields.OtherConfigurationSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def differs(self, request: Request, pk: str) -> Response:
        """Stop listing it and another as likely duplicates."""
        other = self.given(fields.OtherConfigurationSerializer)["other"]
        duplicates.keep_apart(signed_in_user(request), self.get_object(), other)
        return Response(status=204)


class DuplicatesView(EditorsView):
    @extend_schema(responses=fields.DuplicatesSerializer)
    def get(self, request: Request) -> Response:
        """Games, and configurations of one game, that are probably the same."""
        found: dict[str, Any] = {
            "games": duplicates.likely_games(),
            "configurations": duplicates.likely_configurations(),
        }
        return Response({kind: [[one.pk, other.pk] for one, other in pairs] for kind, pairs in found.items()})


class CatalogueLogViewSet(EditorsView, ListModelMixin, GenericViewSet[CatalogueChange]):
    """Every change to the catalogue, oldest first."""

    serializer_class = fields.CatalogueChangeSerializer
    queryset = CatalogueChange.objects.all()


class SpellingView(SignedInView):
    @extend_schema(request=fields.SpellingSerializer, responses=RunSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Correct the unpublished names of your run's game and set-up, in all your runs that have them."""
        user, typed = signed_in_user(request), self.given(fields.SpellingSerializer)
        run = note_run(request, get_object_or_404(Run.objects.visible_to(user), pk=pk))
        known = run.known_configuration
        spelling.correct(
            run=run,
            user=user,
            title=typed.get("game", known.known_title),
            conditions=_conditions(known, typed),
        )
        return Response(RunSerializer(run, context={"request": request}).data)
