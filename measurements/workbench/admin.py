"""Administrators can correct a name. Runs and publications change only through the services."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from measurements.models import Configuration, Game, Publication, ReviewEntry
from measurements.services.signals import visibility_changed


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    list_display = ["title", "slug", "is_demonstration"]
    readonly_fields = ["slug", "is_demonstration"]
    search_fields = ["title"]

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        renamed = Publication.objects.current().filter(configuration__game=obj)
        visibility_changed.send(Publication, publications=list(renamed))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Configuration)
class ConfigurationAdmin(admin.ModelAdmin[Configuration]):
    list_display = ["game", "platform", "version", "game_fps"]
    readonly_fields = ["game", "game_fps"]
    search_fields = ["game__title"]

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
