from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone


class Role(models.TextChoices):
    CONTRIBUTOR = "contributor"
    EDITOR = "editor"
    ADMINISTRATOR = "administrator"


class UserManager(BaseUserManager["User"]):
    def create_user(self, username: str, email: str = "", password: str | None = None, **more: Any) -> "User":
        user = self.model(username=username, email=self.normalize_email(email), **more)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, email: str = "", password: str | None = None) -> "User":
        return self.create_user(username, email, password, role=Role.ADMINISTRATOR)


class User(AbstractBaseUser):
    """The role alone says what someone may do: there are no groups or single permissions."""

    Role = Role

    username = models.CharField(max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    name = models.CharField(max_length=150, blank=True, help_text="As publications should credit you.")
    email = models.EmailField(blank=True)
    role = models.CharField(max_length=20, choices=Role.choices, default=Role.CONTRIBUTOR)
    is_active = models.BooleanField("active", default=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def is_editor(self) -> bool:
        return self.is_active and self.role in (Role.EDITOR, Role.ADMINISTRATOR)

    @property
    def is_only_editor(self) -> bool:
        others = User.objects.filter(is_active=True).exclude(role=Role.CONTRIBUTOR).exclude(pk=self.pk)
        return self.is_editor and not others.exists()

    @property
    def is_administrator(self) -> bool:
        return self.is_active and self.role == Role.ADMINISTRATOR

    @property
    def unread_notices(self) -> "models.QuerySet[Notice]":
        return self.notices.filter(is_read=False)

    # What Django's admin asks of a user.
    is_staff = is_superuser = is_administrator

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_administrator

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_administrator


class Invitation(models.Model):
    """A link that lets one person sign up, with a role. Only its digest is kept."""

    email = models.EmailField()
    role = models.CharField(max_length=20, choices=Role.choices, default=Role.CONTRIBUTOR)
    digest = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(User, on_delete=models.CASCADE, related_name="invitations")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.email


class Notice(models.Model):
    """Something that a user is told, on the site and by email."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="notices")
    subject = models.CharField(max_length=400)
    body = models.TextField(blank=True)
    path = models.CharField(max_length=200, help_text="The page that it is about.")
    created_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)
    email_due_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="Empty once sent.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.subject


class ApiToken(models.Model):
    """Only a digest is kept, so a copy of the database signs nobody in."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
