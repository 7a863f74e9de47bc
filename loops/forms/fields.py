from typing import Any

from django import forms
from django.http import QueryDict

from publishing.text import number


class PlainForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"label_suffix": "", **kwargs})


class QueryForm(PlainForm):
    """Read from an address, where whatever is left out has its initial value."""

    def __init__(self, query: QueryDict, *, initial: dict[str, Any] | None = None) -> None:
        super().__init__({}, initial=initial)
        for name, field in self.fields.items():
            default = self.get_initial_for_field(field, name)
            given = query.get(name, "").strip()
            # A checkbox takes any word but "false" for a tick.
            if isinstance(field, forms.BooleanField) and given.lower() in ("off", "no", "0"):
                given = "false"
            self.data = {**self.data, name: given or default}


def bounded(
    label: str, min_value: float, max_value: float, *, unit: str = "", whole: bool = False, **options: Any
) -> forms.Field:
    """A number whose every refusal names the field and its limits."""
    kind = "a whole number" if whole else "a number"
    message = f"{label} must be {kind} from {number(min_value)} to {number(max_value)}{unit and ' '}{unit}."
    field = forms.IntegerField if whole else forms.FloatField
    return field(
        label=f"{label} ({unit})" if unit else label,
        min_value=min_value,  # type: ignore[arg-type]
        max_value=max_value,  # type: ignore[arg-type]
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), message),
        **options,
    )


def one_of(label: str, choices: dict[str, str], **options: Any) -> forms.ChoiceField:
    message = f"{label} must be one of: {', '.join(choices)}."
    errors = dict.fromkeys(("required", "invalid_choice"), message)
    return forms.ChoiceField(label=label, choices=list(choices.items()), error_messages=errors, **options)
