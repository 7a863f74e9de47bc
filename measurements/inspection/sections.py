"""What the engine saw, as the HTML that the report and a run's pages share."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

import numpy as np

from measurements.engine.agreement.words import counted
from measurements.engine.results import Reading
from measurements.inspection import wording
from measurements.inspection.episodes import Episode, choose_shown, list_episodes
from measurements.inspection.markup import Child, table, tag
from measurements.inspection.pictures import THROUGHOUT, CloseUps, InspectionPictures
from measurements.inspection.record import Inspection
from measurements.inspection.signals import SignalCharts
from measurements.inspection.stills import marks_figure, strip_figure

_MOST_ROWS = 1000
_OPEN_ROWS = 12  # a longer table is folded away


class EvidenceSections:
    """`span` limits the capture frames shown, and `viewer` is an address to link them to.

    `advice` says how to see the events for which there is no room.
    """

    def __init__(
        self,
        inspection: Inspection,
        reading: Reading | None,
        pictures: InspectionPictures,
        *,
        span: range | None = None,
        viewer: str = "",
        advice: str = "",
    ) -> None:
        self._inspection, self._trace = inspection, inspection.trace
        self._reading, self._pictures, self._viewer, self._advice = reading, pictures, viewer, advice
        self._span = span or range(self._trace.capture.frames if self._trace.capture else 0)
        self._strips: dict[tuple[str, str, int], CloseUps] = {
            (each.subject, each.event, each.frame): each for each in pictures.strips
        }

    def element(self) -> Element:
        trace, parts = self._trace, [*self._marks(), *self._filming()]
        if trace.capture and trace.track:
            charts = SignalCharts(self._inspection, trace.capture)
            for section in (self._beat, self._button, self._track, self._episodes, self._set_aside):
                parts += section(charts)
        else:
            parts.append(tag("p", "There are no signals to show: the capture was not followed that far."))
        return tag("div", *parts, class_="inspection")

    def _marks(self) -> Iterator[Element]:
        setup = self._inspection.setup
        yield tag("h2", "The marks", id="marks")
        if self._pictures.marked:
            yield marks_figure(self._pictures.marked, self._inspection)
            return
        yield tag("p", "There is no picture to draw them on.")
        yield _facts(
            {
                "Screen": ", ".join(f"({x:g}, {y:g})" for x, y in setup.screen),
                "Button": f"{list(setup.button.box)}",
                "Character": f"{list(setup.character.box)} on frame {setup.character.frame}",
            }
        )

    def _filming(self) -> Iterator[Element]:
        if facts := wording.filming_facts(self._trace):
            yield tag("h2", "The display and the filming", id="filming")
            yield _facts(facts)

    def _beat(self, charts: SignalCharts) -> Iterator[Element]:
        beat, camera = self._trace.beat, self._trace.camera
        if camera and camera.frames:
            yield charts.camera(camera, self._span)
        yield tag("h2", "The refresh beat", id="beat")
        if not beat:
            yield tag("p", "The beat was not kept with this observation. Measuring the video again shows it.")
            return
        share = max(sum(beat.on_beat), 0) / max(sum(beat.activity), 1)
        rate = f"{1 / beat.period:.4g} a second"
        found = f"Of all the change on this screen, {share:.0%} keeps to a beat of {rate}."
        if self._reading:
            found += f" The game was measured at {self._reading.game_fps:.2f} fps."
        elif not self._trace.display:  # which is named only once the beat has passed its check
            found = f"It looked for a beat of {rate} and could not rely on one, so the track is only a guess."
        about = "A game's picture changes once in each of its frames, and that beat is Hangtime's clock."
        yield tag("p", f"{about} {found}")
        yield charts.beat(beat, self._span)

    def _button(self, charts: SignalCharts) -> Iterator[Element]:
        trace = self._trace
        yield tag("h2", "The button", id="button")
        if not trace.button:
            yield tag("p", "The button's signal was not read.")
        else:
            found = f"Hangtime found {counted(len(trace.contacts), 'press', 'presses')}."
            raw = "No press was found, so this is the raw change within the button's box."
            yield tag("p", found if trace.contacts else raw)
            yield charts.button(self._span)
        yield from self._strips_at(THROUGHOUT, -1, ("button",))
        rows = [
            (self._frame(each.frame), f"{each.time:.4f}", f"± {1000 * each.doubt:.1f}", f"{release}")
            for each in trace.contacts
            if each.frame in self._span
            for release in ["not seen" if each.release_frame is None else each.release_frame]
        ]
        if rows:
            headings = ("Frame", "Seconds", "Doubt in ms", "Released in frame")
            yield tag("details", tag("summary", "Every contact"), *_listing("Contacts", headings, rows))

    def _track(self, charts: SignalCharts) -> Iterator[Element]:
        if (motion := charts.motion) is None:
            return
        yield tag("h2", "The track", id="track")
        yield tag(
            "p",
            f"The character was seen clearly in {np.count_nonzero(motion.seen):,} of {len(motion):,} game "
            f"frames, and takes off {counted(len(motion.climbs), 'time')}. A step is its move from one game "
            "frame to the next. A step's doubt is drawn as two standard deviations, and is left out where "
            "the pose changes too.",
        )
        yield from charts.track(motion, self._span)
        yield from self._strips_at(THROUGHOUT, -1, ("character",))

    def _episodes(self, charts: SignalCharts) -> Iterator[Element]:
        episodes = list_episodes(self._trace, self._reading, self._span)
        if not episodes:
            return
        shown = choose_shown(episodes)
        yield tag("h2", "Event by event", id="events")
        if self._strips:
            yield tag(
                "p",
                "Under each picture is its capture frame, and the event's own is underlined. The character's "
                "pictures are a game frame apart. Their pink lines stay level, so a small move shows.",
            )
        if len(shown) < len(episodes):
            count = f"These are {len(shown)} of {len(episodes):,}, with some of each kind."
            yield tag("p", f"{count} {self._advice}")
        opened = min(shown, key=lambda episode: not episode.is_doubtful)
        yield from (self._episode(charts, episode, is_open=episode is opened) for episode in shown)

    def _episode(self, charts: SignalCharts, episode: Episode, *, is_open: bool) -> Element:
        doubted = ", in doubt" if episode.trial and episode.is_doubtful else ""
        link = tag("a", "Open it in the viewer.", href=self._address(episode.start)) if self._viewer else None
        events = sorted(episode.events.items(), key=lambda event: event[1])
        strips = [strip for event in events for strip in self._strips_at(*event, ("button", "character"))]
        return tag(
            "details",
            tag("summary", f"{episode.title}, at frame {episode.start}{doubted}"),
            tag("p", *(f"{remark} " for remark in episode.remarks if remark), link, class_="small"),
            tag("div", *strips, class_="side-by-side"),
            *charts.episode(episode),
            class_="episode",
            open="" if is_open else None,
        )

    def _set_aside(self, charts: SignalCharts) -> Iterator[Element]:
        trace, play = self._trace, self._reading.play if self._reading else ()
        found = [(each.frame, "Movement rejected", each.reason) for each in trace.rejected]
        found += [(press.input, "Press set aside", press.note) for press in play]
        found += [
            (round(float(charts.frames_at(fault.start))), "Time in doubt", wording.time_fault(fault))
            for fault in trace.time_faults
        ]
        rows = [(self._frame(frame), what, why) for frame, what, why in sorted(found) if frame in self._span]
        yield tag("h2", "Rejected or set aside", id="set-aside")
        listing = _listing("Rejected or set aside", ("Frame", "What", "Why"), rows)
        if not rows:
            yield tag("p", "Nothing was rejected or set aside.")
        elif len(rows) > _OPEN_ROWS:
            yield tag("details", tag("summary", f"All {len(rows):,}"), *listing)
        else:
            yield from listing

    def _strips_at(self, event: str, frame: int, subjects: Sequence[str]) -> Iterator[Element]:
        strips = (self._strips.get((subject, event, frame)) for subject in subjects)
        return map(strip_figure, filter(None, strips))

    def _frame(self, frame: int) -> Child:
        return tag("a", str(frame), href=self._address(frame)) if self._viewer else str(frame)

    def _address(self, frame: int) -> str:
        return f"{self._viewer}#frame={frame}"


def _facts(facts: dict[str, str]) -> Element:
    pairs = (part for name, fact in facts.items() for part in (tag("dt", name), tag("dd", fact)))
    return tag("dl", *pairs, class_="facts")


def _listing(label: str, headings: Sequence[str], rows: Sequence[Sequence[Child]]) -> Iterator[Element]:
    yield table(label, headings, rows[:_MOST_ROWS])
    if len(rows) > _MOST_ROWS:
        yield tag("p", f"These are the first {_MOST_ROWS:,} of {len(rows):,}.", class_="small")
