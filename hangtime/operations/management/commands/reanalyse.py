from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from hangtime.operations import reanalysis
from hangtime.operations.management.site_command import SiteCommand
from measurements.worker.watchdog import ChildFailed


class Command(SiteCommand):
    help = "Measure old runs with this engine and tell editors what differs. No run or publication changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "runs", type=int, nargs="*", metavar="RUN", help="default: an older engine's runs"
        )

    def handle(self, *args: Any, runs: list[int], **options: Any) -> None:
        chosen = reanalysis.measurable().filter(pk__in=runs) if runs else reanalysis.outdated()
        numbers = list(chosen.values_list("pk", flat=True))
        if strays := set(runs) - set(numbers):
            raise CommandError(
                f"Run {min(strays)} does not exist, was not measured, is private, or has no video."
            )
        differing = failed = 0
        try:
            for number in numbers:
                try:
                    differing += self._differs(number)
                except (ChildFailed, OSError) as error:
                    failed += 1
                    self.stderr.write(f"Run {number} could not be measured. {error}")
        finally:  # an interrupted command will not measure these again
            if differing:
                reanalysis.notify_editors(differing=differing)
        self.stdout.write(f"Runs measured again: {len(numbers) - failed}. Read differently: {differing}.")
        if failed:
            raise CommandError(f"{failed} of {len(numbers)} runs could not be measured.")

    def _differs(self, number: int) -> bool:
        run = reanalysis.measurable().filter(pk=number).first()
        found = reanalysis.reanalyse(run) if run else None
        if found is None:
            self.stdout.write(f"Run {number} changed meanwhile, and is left out.")
            return False
        self.stdout.write(f"Run {number}: {'differs' if found.differences else 'the same'}")
        for what, before, after in found.differences:
            self.stdout.write(f"  {what}: {before} → {after}")
        return bool(found.differences)
