"""The stretches of a capture that deserve a close look: trials, and what might have been one."""

from collections.abc import Iterator
from dataclasses import dataclass

from measurements.engine.observation import Contact
from measurements.engine.results import Reading, Trial
from measurements.engine.trace import Trace
from measurements.inspection import wording

MOST_SHOWN = 40  # with charts and pictures, at about 80 kB each
BUTTON_EVENTS = ("input", "release", "rejected")
_TRIAL_EVENTS = ("input", "release", "left", "rise", "apex", "fall", "landing")


@dataclass(frozen=True)
class Episode:
    title: str
    events: dict[str, int]  # capture frames, by the event's name
    remarks: tuple[str, ...] = ()
    is_doubtful: bool = True
    contact: Contact | None = None
    trial: Trial | None = None

    @property
    def start(self) -> int:
        return min(self.events.values())


def list_episodes(trace: Trace, reading: Reading | None, span: range | None = None) -> list[Episode]:
    """In order of time. With a `span` of capture frames, those that start within it."""
    found = [*(_read(trace, reading) if reading else _unread(trace))]
    found += [
        Episode("Rejected movement", {"rejected": each.frame}, (each.reason,)) for each in trace.rejected
    ]
    within = (each for each in found if each.events and (span is None or each.start in span))
    return sorted(within, key=lambda episode: episode.start)


def choose_shown(episodes: list[Episode]) -> list[Episode]:
    """Each kind takes its turn, so that a hundred rejected movements do not crowd out the trials."""
    kinds: dict[tuple[str, bool], list[Episode]] = {}
    for episode in episodes:
        kind = episode.trial.kind if episode.trial else episode.title
        kinds.setdefault((kind, episode.is_doubtful), []).append(episode)
    turns = [(turn, episode) for kind in kinds.values() for turn, episode in enumerate(kind)]
    chosen = sorted(turns, key=lambda pair: (pair[0], pair[1].start))[:MOST_SHOWN]
    return sorted((episode for _, episode in chosen), key=lambda episode: episode.start)


def _read(trace: Trace, reading: Reading) -> Iterator[Episode]:
    contacts: dict[int | None, Contact] = {contact.frame: contact for contact in trace.contacts}
    for number, trial in enumerate(reading.trials, 1):
        events = {name: frame for name in _TRIAL_EVENTS if (frame := getattr(trial, name)) is not None}
        doubts = wording.trial_doubts(trial)
        title = f"Trial {number}: {wording.TRIAL_KINDS[trial.kind]}"
        remarks = (wording.trial_counts(trial), *doubts)
        yield Episode(title, events, remarks, bool(doubts), contacts.get(trial.input), trial)
    for press in reading.play:
        yield Episode(
            "Press set aside", {"input": press.input}, (press.note,), True, contacts.get(press.input)
        )


def _unread(trace: Trace) -> Iterator[Episode]:
    for contact in trace.contacts:
        yield Episode("Press", {"input": contact.frame}, contact=contact)
    for frame in trace.takeoffs:
        yield Episode("Take-off", {"take-off": frame})
