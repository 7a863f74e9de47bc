from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class WorkbenchConfig(AppConfig):
    name = "measurements.workbench"

    def ready(self) -> None:
        from accounts.services.roles import editor_left
        from measurements.services.credit import keep_credit
        from measurements.workbench.departures import offer_new_preview_links

        editor_left.connect(offer_new_preview_links)
        pre_delete.connect(keep_credit, sender=settings.AUTH_USER_MODEL)
