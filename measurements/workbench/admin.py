"""Administrators can correct a name. Runs and publications change only through the services."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import FoldedSearchAdmin
from measurements.models import Configuration, Game, ReviewEntry
from measurements.services.catalogue import rename_game


@admin.register(Game)
class GameAdmin(FoldedSearchAdmin):
    list_display = ["title", "slug", "is_demonstration"]
    readonly_fields = ["slug", "is_demonstration"]
    search_fields = ["title"]

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        rename_game(game=obj, title=obj.title)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Configuration)
class ConfigurationAdmin(FoldedSearchAdmin):
    list_display = ["game", "platform", "version", "game_fps"]
    readonly_fields = ["game", "game_fps"]
    search_fields = ["game__title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Configuration]:
        return Configuration.objects.filter(stands_for=None)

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
