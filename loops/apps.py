from django.apps import AppConfig
from django.db.models.signals import post_migrate

from loops.first_page import publish_first_page


class LoopsConfig(AppConfig):
    name = "loops"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        post_migrate.connect(publish_first_page, sender=self)
