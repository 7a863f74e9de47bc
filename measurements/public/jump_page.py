"""What a page shows of one jump, so that each figure stands in one place."""

from dataclasses import dataclass
from functools import cached_property

from measurements.charts import findings, words
from measurements.charts.catalogue import OF_ONE, chart_of
from measurements.charts.drawing.sheet import Chart
from measurements.charts.figures import DisplayFigure, measured_figures
from measurements.charts.typical import standing_chart
from measurements.public.charting import Charted
from measurements.public.spreads import spreads
from measurements.snapshot.values import JUMP_FIGURES, Pool, StoredFinding
from publishing.licences import CC_BY


@dataclass(frozen=True)
class PlacedChart:
    name: str
    chart: Chart
    path: str


@dataclass(frozen=True)
class Told:
    sentence: str
    finding: StoredFinding
    placed: PlacedChart | None


@dataclass(frozen=True)
class JumpPage:
    charted: Charted
    pool: Pool

    @cached_property
    def lead(self) -> PlacedChart | None:
        """The arc, or where no jump was filmed the first chart that there is."""
        return next(filter(None, map(self._placed, OF_ONE)), None)

    @property
    def has_arc(self) -> bool:
        return bool(self.lead and self.lead.name == "arc")

    @property
    def play_path(self) -> str:
        return self.charted.path("play/")

    @cached_property
    def charts(self) -> dict[str, PlacedChart]:
        """Those below the lead."""
        others = (name for name in OF_ONE if self.lead and name != self.lead.name)
        return {placed.name: placed for placed in map(self._placed, others) if placed}

    def numbers(self) -> list[DisplayFigure]:
        """The main figures, unless the lead gives them, and any that no chart gives."""
        lead = self.lead.name if self.lead else ""
        in_lead = JUMP_FIGURES if lead == "timeline" else ()
        charted = {*(JUMP_FIGURES if "timeline" in self.charts else ()), *in_lead}
        if "buffer" in self.pool.result.figures:
            charted.add("buffer_delay")
        names = [n for n in words.FIGURES if (n in words.HEADLINES and n not in in_lead) or n not in charted]
        return measured_figures(self.pool, names)

    def standing(self) -> Chart | None:
        """Only for the first variant, since that is the one by which the other games are placed."""
        side = self.charted.comparison.sides[0]
        if side.pool.variant != side.snapshot.pools[0].variant:
            return None
        credit = f"{self.charted.imprint}, {CC_BY.name}."
        return standing_chart(side.measured, spreads(), side.snapshot.game_fps, credit)

    def findings(self) -> list[Told]:
        told = findings.told(self.pool)
        return [Told(said, finding, self._placed(f"finding-{number}")) for number, finding, said in told]

    def doubts(self) -> list[tuple[str, str]]:
        """Why figures are not exact, and where entered ones came from: each reason, after its figures."""
        reasons: dict[str, list[str]] = {}
        for whole in measured_figures(self.pool, words.FIGURES):
            for figure in [part for part in whole.parts if part.status == "disagree"] or [whole]:
                reasons.setdefault(figure.doubt, []).append(figure.title)
        for entry in self.pool.entered:
            title = ", ".join(filter(None, (words.FIGURES[entry.figure][0], words.case_name(entry.part))))
            reasons.setdefault(words.provenance(entry), []).append(title)
        return [
            (words.listed(list(dict.fromkeys(titles))).capitalize(), reason)
            for reason, titles in reasons.items()
            if reason
        ]

    def _placed(self, name: str) -> PlacedChart | None:
        chart = chart_of(self.charted.shown, name)
        return PlacedChart(name, chart, self.charted.chart_path(name)) if chart else None
