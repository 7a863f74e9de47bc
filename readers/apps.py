from django.apps import AppConfig


class ReadersConfig(AppConfig):
    name = "readers"

    def ready(self) -> None:
        from measurements.signals import visibility_changed
        from readers.index import on_visibility_changed

        visibility_changed.connect(on_visibility_changed)
