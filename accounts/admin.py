from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group

from accounts.models import User

admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):  # type: ignore[type-var]
    fieldsets = [(None, {"fields": ["username", "password", "name", "email", "role", "is_active"]})]
    add_fieldsets = [(None, {"fields": ["username", "name", "email", "role", "password1", "password2"]})]
    filter_horizontal = []
    list_display = ["username", "name", "email", "role", "is_active"]
    list_filter = ["role", "is_active"]
    search_fields = ["username", "name", "email"]
