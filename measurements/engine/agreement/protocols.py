"""Say when most of a run is not what it was declared as."""

from collections import Counter
from collections.abc import Sequence

from measurements.engine.agreement.words import counted
from measurements.engine.results import Finding, PlayReason, Reading

# What each kind of press is called, and how to have it counted.
_OTHERS: dict[PlayReason, tuple[str, str]] = {
    "running": ("running jumps", "Give it the variant “running”, or jump from a standstill."),
    "standing": ("standing jumps", "Leave its variant empty."),
    "other_level": ("jumps to another level", "Jump on level ground."),
    "coyote_press": ("presses at a ledge", "Declare it as coyote or mixed."),
    "buffer_press": ("presses before a landing", "Declare it as buffer or mixed."),
}
_AT_WINDOWS: tuple[PlayReason, ...] = ("coyote_press", "buffer_press")


def explain_protocols(readings: Sequence[Reading]) -> list[Finding]:
    findings = []
    for run in (reading for reading in readings if reading.protocol != "mixed"):
        own = sum(trial.kind == run.protocol for trial in run.trials)
        # Getting back to a ledge takes a jump or two for each try, so those are no sign of a mistake.
        telling = _OTHERS if run.protocol == "jump" else _AT_WINDOWS
        others = Counter(press.reason for press in run.play if press.reason in telling)
        # A buffer run has a jump for each early press, so even numbers count too.
        if others and others.total() >= own:
            name, cure = _OTHERS[others.most_common(1)[0][0]]
            findings.append(
                Finding(
                    "protocol",
                    f"A run is declared as {run.protocol}, but much of it is {name}. {cure}",
                    evidence=(f"{counted(own, f'{run.protocol} trial')}, and {others.total()} set aside",),
                )
            )
    return findings
