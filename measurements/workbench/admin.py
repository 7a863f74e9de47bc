"""Administrators can correct a name here too, by the services that editors use."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.access import signed_in_user
from accounts.admin import FoldedSearchAdmin
from measurements.models import Configuration, Game, ReviewEntry
from measurements.models.games import CONDITIONS
from measurements.services.catalogue import Conditions
from measurements.services.merging import change_configuration
from measurements.services.naming import describe_game
from measurements.services.rearranging import rearranging
from measurements.workbench.views.shared import errors_as_messages


@admin.register(Game)
class GameAdmin(FoldedSearchAdmin):
    list_display = ["title", "slug", "is_demonstration"]
    fields = ["title", "slug", "is_demonstration"]
    readonly_fields = ["slug", "is_demonstration"]
    search_fields = ["title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.at_the_desk()

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        with errors_as_messages(request):
            describe_game(game=obj, editor=signed_in_user(request), title=obj.title)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Configuration)
class ConfigurationAdmin(FoldedSearchAdmin):
    list_display = ["game", "platform", "version", "game_fps"]
    fields = ["game", "game_fps", *CONDITIONS]
    readonly_fields = ["game", "game_fps"]
    search_fields = ["game__title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Configuration]:
        return Configuration.objects.at_the_desk()

    def save_model(self, request: HttpRequest, obj: Configuration, form: Any, change: bool) -> None:
        with errors_as_messages(request), rearranging(signed_in_user(request)) as work:
            change_configuration(work, obj, game_fps=obj.game_fps, conditions=Conditions.of(obj))
            if work.steps:
                raise ValidationError(
                    "That would merge two configurations. Do it under Catalogue, which has a preview."
                )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(ReviewEntry)
class ReviewLogAdmin(admin.ModelAdmin[ReviewEntry]):
    list_display = ["created_at", "run", "action", "editor_name", "reason"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: ReviewEntry | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: ReviewEntry | None = None) -> bool:
        return False
