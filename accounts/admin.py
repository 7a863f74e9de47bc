from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.forms import FreeAddressForm
from accounts.models import Role, User
from accounts.names import holding
from accounts.services import addresses, roles

admin.site.unregister(Group)


class AddUserForm(FreeAddressForm, AdminUserCreationForm):
    pass


class ChangeUserForm(FreeAddressForm, UserChangeForm[User]):
    def clean(self) -> None:
        super().clean()
        stays = self.cleaned_data.get("is_active") and self.cleaned_data.get("role") == Role.ADMINISTRATOR
        roles.check_an_administrator_stays([] if stays else [self.instance.pk])


class FoldedSearchAdmin(admin.ModelAdmin[Any]):
    """Searches in any letter case, whatever the database."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for word in search_term.split()[:10]:
            queryset = queryset.filter(pk__in=holding(queryset, list(self.search_fields), word))
        return queryset, False


@admin.register(User)
class UserAdmin(FoldedSearchAdmin, auth_admin.UserAdmin[User]):  # type: ignore[type-var]
    form, add_form = ChangeUserForm, AddUserForm
    fieldsets = [(None, {"fields": ["username", "password", "name", "email", "role", "is_active"]})]
    add_fieldsets = [(None, {"fields": ["username", "name", "email", "role", "password1", "password2"]})]
    filter_horizontal = []
    list_display = ["username", "name", "email", "role", "is_active"]
    list_filter = ["role", "is_active"]
    search_fields = ["username", "name", "email"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        before = User.objects.filter(pk=obj.pk).first()
        super().save_model(request, obj, form, change)
        if obj.email != (before.email.lower() if before else ""):
            addresses.set_address(request=request, user=obj, email=obj.email)
        if before and before.is_editor and not obj.is_editor:
            roles.editor_left.send(User, request=request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *found, protected = super().get_deleted_objects(objs, request)
        try:
            roles.check_an_administrator_stays([user.pk for user in objs])
        except ValidationError:
            protected.append("The site’s last administrator. Appoint another first.")
        return *found, protected

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        try:
            roles.check_an_administrator_stays([user.pk for user in queryset])
        except ValidationError as error:
            raise PermissionDenied(error.message) from error
        had_editor = any(user.is_editor for user in queryset)
        super().delete_queryset(request, queryset)
        if had_editor:
            roles.editor_left.send(User, request=request)
