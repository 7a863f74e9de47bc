import re
from typing import Any

from django import forms

from measurements.engine.setup import Marks, Setup
from measurements.engine.setup.file import setup_from_mapping
from measurements.models import Run
from measurements.services import pooling
from measurements.services.viewing import Suggestion
from measurements.workbench.forms.details import capture_rate_field


class NumbersField(forms.CharField):
    def __init__(self, count: int, *, what: str, **options: Any) -> None:
        super().__init__(max_length=200, error_messages={"required": f"Mark {what}."}, **options)
        self.count = count

    def clean(self, value: Any) -> list[float]:
        numbers = re.findall(r"-?[0-9]+(?:\.[0-9]+)?", super().clean(value))
        if len(numbers) != self.count:
            raise forms.ValidationError(f"{self.label} needs {self.count} numbers, and has {len(numbers)}.")
        return [float(number) for number in numbers]


class MarksForm(forms.Form):
    """The marking script fills the three fields of numbers. They can also be typed."""

    use_required_attribute = False  # a browser cannot point at a field that is folded away

    screen = NumbersField(
        8,
        what="the screen's corners",
        label="Screen",
        help_text="x and y of each corner, clockwise from the top left.",
    )
    button = NumbersField(4, what="the button", label="Button", help_text="x, y, width and height.")
    character = NumbersField(4, what="the character", label="Character", help_text="x, y, width and height.")
    frame = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    indicator = forms.ChoiceField(
        label="A press shows as",
        choices=[("travel", "The button moving"), ("light", "A lamp wired to the button")],
        initial="travel",
        widget=forms.RadioSelect,
    )

    game_fps = forms.FloatField(
        label="The game's frame rate", min_value=10, max_value=240, help_text="60 will do for 59.94."
    )
    capture_fps = capture_rate_field(required=False, help_text="As set on the camera. It is usually 240.")

    @staticmethod
    def initial_for(marks: Setup | Marks | Suggestion) -> dict[str, object]:
        initial: dict[str, object] = {}
        if marks.screen:
            initial["screen"] = ", ".join(f"{number:g}" for corner in marks.screen for number in corner)
        if marks.button:
            initial |= {"button": ", ".join(map(str, marks.button.box)), "indicator": marks.button.indicator}
        if marks.character:
            initial |= {"character": ", ".join(map(str, marks.character.box)), "frame": marks.character.frame}
        return initial

    def _has_new_capture_rate(self, run: Run) -> bool:
        typed, probe = self.cleaned_data["capture_fps"], run.probe
        return bool(typed and probe and abs(typed - probe.capture_fps) >= 0.01)  # it is shown to two places

    def setup(self, run: Run) -> Setup:
        data = self.cleaned_data
        return setup_from_mapping(
            {
                "protocol": run.protocol,
                **({"case": run.case} if run.case else {}),
                **({"capture_fps": data["capture_fps"]} if self._has_new_capture_rate(run) else {}),
                "game_fps": data["game_fps"],
                "screen": [data["screen"][at : at + 2] for at in range(0, 8, 2)],
                "button": {"indicator": data["indicator"], "box": data["button"]},
                "character": {"frame": data["frame"], "box": data["character"]},
            }
        )


class SetupFileForm(forms.Form):
    setup = forms.FileField(label="Setup file", allow_empty_file=True)


class RateForm(forms.Form):
    capture_fps = capture_rate_field(
        required=True, help_text="As set on the camera. A phone's slow motion is usually 240."
    )


class FlipsForm(forms.Form):
    trials = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, *args: Any, run: Run, **options: Any) -> None:
        super().__init__(*args, **options)
        numbers = pooling.replayed(run).keys if run.has_trials else ()
        self.fields["trials"].choices = [(number, number) for number in numbers]  # type: ignore[attr-defined]
