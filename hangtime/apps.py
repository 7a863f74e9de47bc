from django.apps import AppConfig


class HangtimeConfig(AppConfig):
    name = "hangtime"

    def ready(self) -> None:
        # Not in the package's __init__, which `measure` and `probe` load without wanting Celery.
        import hangtime.celery  # noqa: F401
