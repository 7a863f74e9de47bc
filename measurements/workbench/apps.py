from django.apps import AppConfig


class WorkbenchConfig(AppConfig):
    name = "measurements.workbench"

    def ready(self) -> None:
        from accounts.services.roles import editor_left
        from measurements.workbench.departures import offer_new_preview_links

        editor_left.connect(offer_new_preview_links)
