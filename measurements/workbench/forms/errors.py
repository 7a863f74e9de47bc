from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.core.exceptions import ValidationError

from measurements.engine.refusal import Refusal


@contextmanager
def errors_on(form: forms.Form) -> Iterator[None]:
    """Put a service's errors on `form`, so that the page can show them with what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, refusal.message)
    except ValidationError as error:
        by_field = error.message_dict if hasattr(error, "error_dict") else {"": error.messages}
        for name, messages in by_field.items():
            form.add_error(name if name in form.fields else None, ValidationError(messages))
