"""Say so when the file is at fault, and neither the game nor the filming."""

from collections.abc import Sequence

from measurements.engine.agreement.words import counted
from measurements.engine.results import Finding, Reading

MESSAGES = {
    "gap": "The file has lost frames. Trials across a gap count only as far as the others bear them out. "
    "Let the phone cool, and film again.",
    "false_gap": "The file's timestamps leap where its pictures do not, as they can where two files were "
    "joined. A trial across the leap is widened. Upload each of the camera's files on its own.",
    "slip": "The game's beat leaps where the file's timestamps do not, so frames were lost and the rest "
    "were stamped evenly. Trials there count only as far as the others bear them out. "
    "Use the camera's own file.",
}
OTHER_SPEED = (
    "The file is slow motion only in part, and presses outside that part cannot be timed. "
    "Use the camera's own file, or stretch the slow part over the whole clip before exporting it."
)
PLACES_LISTED = 6


def explain_files(readings: Sequence[Reading]) -> list[Finding]:
    findings = []
    for kind, message in MESSAGES.items():
        if times := [
            fault.start for reading in readings for fault in reading.time_faults if fault.kind == kind
        ]:
            listed = ", ".join(f"{time:.1f}" for time in times[:PLACES_LISTED])
            more = " and later" if len(times) > PLACES_LISTED else ""
            evidence = f"{counted(len(times), 'place')}, at {listed} s{more}"
            findings.append(Finding("dropped_frames", message, evidence=(evidence,)))
    if skipped := sum(press.reason == "other_speed" for reading in readings for press in reading.play):
        evidence = f"{counted(skipped, 'press', 'presses')} set aside"
        findings.append(Finding("dropped_frames", OTHER_SPEED, evidence=(evidence,)))
    return findings
