"""Rows that are only ever added."""

from typing import Any, NoReturn

from django.conf import settings
from django.db import models


class FrozenError(TypeError):
    def __init__(self) -> None:
        super().__init__("Publications and the review log are only ever added to.")


class FrozenQuerySet(models.QuerySet[Any]):
    def update(self, **values: Any) -> NoReturn:
        raise FrozenError

    def delete(self) -> NoReturn:
        raise FrozenError


class EditorsAct(models.Model):
    """Keeps the editor's name, so that it outlives their account."""

    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    editor_name = models.CharField(max_length=150, blank=True)

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise FrozenError
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise FrozenError
