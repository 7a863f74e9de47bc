import secrets

from django.db import models


def new_preview_token() -> str:
    return secrets.token_urlsafe(24)


class IssueQuerySet(models.QuerySet["Issue"]):
    def released(self) -> "IssueQuerySet":
        return self.filter(is_released=True)

    def coming(self) -> "IssueQuerySet":
        return self.filter(is_released=False)


class Issue(models.Model):
    """An issue of the quarterly. Its publications are under embargo until its release."""

    number = models.PositiveIntegerField(unique=True)
    title = models.CharField(max_length=200, blank=True)
    release_at = models.DateTimeField("release", null=True, blank=True, help_text="Empty until it is known.")
    is_released = models.BooleanField(default=False, editable=False)
    preview_token = models.CharField(max_length=40, unique=True, default=new_preview_token, editable=False)
    preview_is_exposed = models.BooleanField(
        default=False, editable=False, help_text="An editor has left since the preview link was made."
    )

    objects = IssueQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]

    def __str__(self) -> str:
        return f"Issue {self.number}: {self.title}" if self.title else f"Issue {self.number}"

    @property
    def preview_path(self) -> str:
        return f"/preview/{self.preview_token}/"
