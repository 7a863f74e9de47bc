from collections.abc import Mapping
from typing import Any

from django import forms

from measurements.models import Game
from measurements.models.games import CONDITIONS, FACTS, FIRST_YEAR, LAST_YEAR
from measurements.services.catalogue import Conditions


def conditions_in(data: Mapping[str, Any]) -> Conditions:
    return Conditions(**{name: data.get(name, "") for name in CONDITIONS})


class LinesField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=6000, widget=forms.Textarea({"rows": 2}), **options)

    def clean(self, value: Any) -> list[str]:
        return str(super().clean(value)).splitlines()


class GameForm(forms.Form):
    title = forms.CharField(max_length=200, help_text="The old title and address go on leading to this game.")
    year = forms.IntegerField(required=False, min_value=FIRST_YEAR, max_value=LAST_YEAR)
    developer = forms.CharField(required=False, max_length=200)
    engine = forms.CharField(required=False, max_length=100)
    genre = forms.CharField(required=False, max_length=100)
    other_names = LinesField(help_text="One a line, such as its title abroad. Readers see these.")
    former_names = LinesField(help_text="One a line. These find the game too, but are not shown.")

    def __init__(self, data: Any, *, game: Game) -> None:
        names = {"other_names": "\n".join(game.other_names), "former_names": "\n".join(game.former_names)}
        super().__init__(data, initial={name: getattr(game, name) for name in ("title", *FACTS)} | names)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        """Only what was typed over, so that a page left open undoes nothing that was saved since."""
        return {name: self.cleaned_data[name] for name in self.changed_data}


class ConditionsForm(forms.Form):
    platform = forms.CharField(max_length=100)
    version = forms.CharField(label="The game’s version", required=False, max_length=100)
    display = forms.CharField(required=False, max_length=200)
    controller = forms.CharField(required=False, max_length=200)
    settings = forms.CharField(required=False, max_length=300)


class SpellingForm(ConditionsForm):
    field_order = ["game"]

    game = forms.CharField(max_length=200)
