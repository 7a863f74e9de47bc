from django.apps import AppConfig


class PublicConfig(AppConfig):
    name = "measurements.public"
    label = "readers"  # tables, migrations and backups are named by it

    def ready(self) -> None:
        from measurements.public.index import on_visibility_changed
        from measurements.services.signals import visibility_changed

        visibility_changed.connect(on_visibility_changed)
