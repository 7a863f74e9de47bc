from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class MeasurementsConfig(AppConfig):
    name = "measurements"

    def ready(self) -> None:
        from measurements.services.rig_checks import forget_checks
        from measurements.services.runs import delete_private_runs

        pre_delete.connect(forget_checks, sender=settings.AUTH_USER_MODEL)
        pre_delete.connect(delete_private_runs, sender=settings.AUTH_USER_MODEL)
