from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from hangtime.launch import preflight
from hangtime.launch.welcome import how_to_sign_in


class Command(BaseCommand):
    help = (
        "Migrate the database and try the queue and the storage. Run before `web`, `worker` and `scheduler`."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        preflight.migrate()
        preflight.declare_queue()
        preflight.reach_storage()
        self.stdout.write(f"The site is ready. {how_to_sign_in(settings.SITE_URL)}")
