from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from measurements.services import issues


def offer_new_preview_links(request: HttpRequest, **unused: object) -> None:
    """An offer, since replacing a link also shuts out those who proof the issue."""
    if issues.note_editor_left():
        offer = (
            'Whoever has left could read the preview links of coming issues. <a href="{}">Replace them</a>.'
        )
        messages.warning(request, format_html(offer, reverse("planned-issues")))
