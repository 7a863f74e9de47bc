"""A measured video as the JSON that `hangtime measure --json` prints."""

from typing import Any

from measurements.engine import VERSION, serial
from measurements.engine.agreement.words import display_name
from measurements.engine.observation import Observation
from measurements.engine.results import Reading, Result


def as_json(observation: Observation, reading: Reading, result: Result) -> dict[str, Any]:
    return {
        "engine_version": VERSION,
        "capture": serial.dump(observation.capture),
        "setup": serial.dump(observation.setup),
        "game_fps": reading.game_fps,
        "trials": serial.dump(reading.trials),
        "play": serial.dump(reading.play),
        "rejected": serial.dump(reading.rejected),
        "display": reading.display and serial.dump(reading.display) | {"name": display_name(reading.display)},
        "filming": serial.dump(reading.filming),
        "ledge": serial.dump(reading.ledge),
        "figures": serial.dump(result.figures),
        "motion": serial.dump(result.motion),
        "findings": serial.dump(result.findings),
    }
