"""Turn the trials of one configuration and variant into figures and findings. Nothing is averaged."""

from collections.abc import Sequence

from measurements.engine.agreement.buffer import agree_buffer
from measurements.engine.agreement.checklist import checklist
from measurements.engine.agreement.coyote import agree_coyote
from measurements.engine.agreement.files import explain_files
from measurements.engine.agreement.filming import explain_filming
from measurements.engine.agreement.jumps import agree_jumps
from measurements.engine.agreement.protocols import explain_protocols
from measurements.engine.agreement.quantities import agree_motion
from measurements.engine.agreement.response import unsteady_response
from measurements.engine.agreement.timestep import find_timestep
from measurements.engine.results import Figure, Finding, Reading, Result

CUT_SHORT = Finding(
    "cut_short",
    "A video ends before its own index says it should. Only its whole trials are counted. "
    "Copy it from the camera again to get the rest.",
)


def agree(readings: Sequence[Reading]) -> Result:
    figures: dict[str, Figure] = {}
    timestep = find_timestep(readings)
    findings = [timestep] if timestep else []
    for protocol, method in (("jump", agree_jumps), ("coyote", agree_coyote), ("buffer", agree_buffer)):
        runs = [reading for reading in readings if reading.gives(protocol)]
        if runs:
            part = method(runs, has_timestep=timestep is not None)
            figures |= part.figures
            findings += part.findings
            if protocol != "jump" and not timestep:
                findings += unsteady_response([run for run in runs if run.protocol == protocol])
    findings += explain_filming(readings, figures) + explain_files(readings) + explain_protocols(readings)
    if any(reading.cut_short for reading in readings):
        findings.append(CUT_SHORT)
    return Result(figures, _merged(findings), checklist(readings, figures), agree_motion(readings))


def _merged(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """One finding for each thing said, naming every figure that it bears on."""
    merged: dict[tuple[str, str], Finding] = {}
    for finding in findings:
        key = (finding.cause, "" if finding.cause == "timestep" else finding.message)
        first = merged.get(key, finding)
        merged[key] = Finding(
            first.cause,
            first.message,
            tuple(dict.fromkeys(first.figures + finding.figures)),
            tuple(dict.fromkeys(first.evidence + finding.evidence)),
            first.physics_hz,
        )
    return tuple(merged.values())
