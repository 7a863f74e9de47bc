from measurements.management.engine_command import EngineCommand


class Command(EngineCommand):
    help = "Upload captures to a Hangtime site, and wait for their figures."
    module = "measurements.cli.submit"
