"""What is answered on the page of a contributor's game."""

from django import forms

from measurements.workbench.forms.details import capture_rate_field


class RunIdsField(forms.TypedMultipleChoiceField):
    """The service passes over any that is not the user's."""

    def __init__(self) -> None:
        super().__init__(coerce=int, error_messages={"required": "Choose at least one clip."})

    def valid_value(self, value: str) -> bool:
        return value.isdecimal() and len(value) <= 18


class ClipsForm(forms.Form):
    runs = RunIdsField()


class SendForm(ClipsForm):
    agree_to_licence = forms.BooleanField(required=False)


class RatesForm(ClipsForm):
    capture_fps = capture_rate_field(required=True, help_text="")
    game_fps = forms.FloatField(required=False, min_value=10, max_value=240)


class CountInForm(forms.Form):
    frame = forms.IntegerField(min_value=0)
    kind = forms.CharField(max_length=10)
