from measurements.management.engine_command import EngineCommand


class Command(EngineCommand):
    help = "Write a report of what the engine saw in one capture."
    module = "measurements.cli.inspect"
