"""A form for each rearrangement of the catalogue. One page shows them all."""

from dataclasses import asdict
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet

from measurements.charts.words import entry_in_a_line
from measurements.models import Configuration, Entry, Game, Run
from measurements.services import merging, moving, naming, versions
from measurements.services.catalogue import Conditions
from measurements.services.rearranging import Rearrangement
from measurements.workbench.forms.catalogue import ConditionsForm, conditions_in
from measurements.workbench.forms.review import paragraph

CHANGED: dict[str, Any] = {"invalid_choice": "One of these has been moved or merged already."}


def _label(row: Configuration | Entry | Run) -> str:
    if isinstance(row, Configuration):
        return f"{row.summary} (measurement {row.pk})"
    if isinstance(row, Entry):
        return entry_in_a_line(row.stored, row.variant)
    facts = (row.get_protocol_display(), row.variant, row.credit, row.get_state_display())
    return f"Run {row.pk}: {' · '.join(filter(None, facts))}"


class Ticks(forms.ModelMultipleChoiceField[Any]):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = CHANGED

    def label_from_instance(self, obj: Any) -> str:
        return _label(obj)


class Pick(forms.ModelChoiceField[Any]):
    widget = forms.RadioSelect
    default_error_messages = CHANGED

    def label_from_instance(self, obj: Any) -> str:
        return _label(obj)


def _siblings(configuration: Configuration) -> QuerySet[Configuration]:
    return Configuration.objects.at_the_desk().filter(game=configuration.game).exclude(pk=configuration.pk)


def _rate() -> forms.FloatField:
    return forms.FloatField(label="Frame rate", min_value=10, max_value=240)


class RearrangeForm(forms.Form):
    is_of_a_game: ClassVar[bool] = False
    heading: ClassVar[str]
    lede: ClassVar[str]
    button: ClassVar[str]

    explanation = paragraph(
        "Why the trials disagree", "The runs that would be pooled disagree. Readers see this."
    )

    def __init__(self, data: Any, *, subject: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.subject = subject
        self.prepare()

    def prepare(self) -> None:
        """Add the fields that depend on the subject."""

    def carry_out(self, work: Rearrangement) -> None:
        raise NotImplementedError

    def shown_fields(self) -> list[forms.BoundField]:
        is_asked = "explanation" in self.errors or self.data.get("explanation")
        return [
            *(field for field in self if field.name != "explanation"),
            *([self["explanation"]] if is_asked else []),
        ]


class MergeGamesForm(RearrangeForm):
    is_of_a_game = True
    heading = "Merge into another game"
    lede = "Its configurations join the other game’s, and its name and address lead there."
    button = "Merge the games"

    into = forms.CharField(
        label="The game that stays", max_length=200, help_text="Its title, or any of its names."
    )

    def clean_into(self) -> Game:
        others = (
            Game.objects.at_the_desk().named(typed := self.cleaned_data["into"]).exclude(pk=self.subject.pk)
        )
        if found := min(others, key=lambda game: (game.title != typed, game.pk), default=None):
            return found
        near = [f"“{game}”" for game in naming.games_matching(typed).exclude(pk=self.subject.pk)[:5]]
        advice = (
            f"Did you mean {' or '.join(near)}?" if near else "To change only its title, rename it instead."
        )
        raise forms.ValidationError(f"No other game has that name. {advice}")

    def carry_out(self, work: Rearrangement) -> None:
        merging.merge_games(work, self.subject, self.cleaned_data["into"])


class SplitGameForm(RearrangeForm):
    is_of_a_game = True
    heading = "Split off another game"
    lede = "The configurations that you tick become another game’s. Their versions keep their addresses."
    button = "Split the game"

    title = forms.CharField(
        label="Their game", max_length=200, help_text="A new title, or one in the catalogue."
    )

    def prepare(self) -> None:
        own = Configuration.objects.at_the_desk().filter(game=self.subject).order_by("pk")
        self.fields = {"configurations": Ticks(own), **self.fields}

    def carry_out(self, work: Rearrangement) -> None:
        merging.split_game(
            work, self.subject, self.cleaned_data["configurations"], self.cleaned_data["title"]
        )


class ChangeConfigurationForm(ConditionsForm, RearrangeForm):
    heading = "Correct the set-up"
    lede = "Pages show the new names at once. Published versions keep their files as they are."
    button = "Correct the set-up"

    game_fps = _rate()

    def prepare(self) -> None:
        self.initial = asdict(Conditions.of(self.subject)) | {"game_fps": f"{self.subject.game_fps:g}"}

    def carry_out(self, work: Rearrangement) -> None:
        typed = self.cleaned_data
        merging.change_configuration(
            work, self.subject, game_fps=typed["game_fps"], conditions=conditions_in(typed)
        )


class MergeConfigurationsForm(RearrangeForm):
    heading = "Merge into another configuration"
    lede = "Its runs and entered figures join the other’s, and its address leads there. Its versions stay."
    button = "Merge the configurations"

    def prepare(self) -> None:
        self.fields["into"] = Pick(_siblings(self.subject), label="The configuration that stays")

    def carry_out(self, work: Rearrangement) -> None:
        merging.merge_configurations(work, self.subject, self.cleaned_data["into"])


class MoveForm(ConditionsForm, RearrangeForm):
    heading = "Move runs or entered figures"
    lede = "Tick what is filed wrongly, and say where it belongs. A new game or set-up is added."
    button = "Move them"

    game = forms.CharField(label="To the game", max_length=200)
    game_fps = _rate()

    def prepare(self) -> None:
        own = self.subject
        self.initial = asdict(Conditions.of(own)) | {"game": own.game.title, "game_fps": f"{own.game_fps:g}"}
        runs, entries = own.runs.filter(is_private=False).order_by("pk"), versions.entries_in_force(own)
        if runs or "runs" in self.data:
            self.fields["runs"] = Ticks(runs, required=False)
        if entries or "entries" in self.data:
            self.fields["entries"] = Ticks(entries, label="Entered figures", required=False)
        self.order_fields(["runs", "entries", "game", "platform", "game_fps"])

    def carry_out(self, work: Rearrangement) -> None:
        typed = self.cleaned_data
        to = naming.editors_configuration(
            title=typed["game"], game_fps=typed["game_fps"], conditions=conditions_in(typed)
        )
        run_ids, entry_ids = ([row.pk for row in typed.get(name, ())] for name in ("runs", "entries"))
        moving.move(work, self.subject, run_ids=run_ids, entry_ids=entry_ids, to=to)


class RemoveEntriesForm(RearrangeForm):
    heading = "Remove entered figures"
    lede = "They will be missing from the next version. To correct one instead, enter it again."
    button = "Remove them"

    note = paragraph("Note to readers", "Why they are removed.", needed="Tell readers why.")

    def prepare(self) -> None:
        entries = Ticks(versions.entries_in_force(self.subject), label="Entered figures")
        self.fields = {"entries": entries, **self.fields}

    def carry_out(self, work: Rearrangement) -> None:
        ids = [entry.pk for entry in self.cleaned_data["entries"]]
        moving.remove_entries(work, self.subject, ids, self.cleaned_data["note"])
