from measurements.management.engine_command import EngineCommand


class Command(EngineCommand):
    help = "Say quickly whether a video can be measured."
    module = "measurements.cli.probe"
