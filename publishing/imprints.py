from publishing.models import Imprint

_DEFAULTS: dict[str, tuple[str, str]] = {
    Imprint.Key.MEASUREMENTS: ("Weight And Momentum", "How games jump, measured to the frame."),
    Imprint.Key.LOOPS: ("Flickers & Tintypes", "How animation loops work, frame by frame."),
}


def get_imprint(key: str) -> Imprint:
    """The imprint for "measurements" or "loops": as an editor saved it, or else the default."""
    name, tagline = _DEFAULTS[key]
    return Imprint.objects.filter(key=key).first() or Imprint(key=key, name=name, tagline=tagline)
