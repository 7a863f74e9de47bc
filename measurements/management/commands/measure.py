from measurements.management.engine_command import EngineCommand


class Command(EngineCommand):
    help = "Measure one capture, with no database."
    module = "measurements.cli.measure"
