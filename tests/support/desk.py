"""What readers see of a configuration, and the editors' forms as a browser sends them."""

import html
import re

from measurements.models import Publication
from measurements.services.rearranging import rearranging


def figures_in(publication, variant=""):
    """Each figure, and each part as `buffer:none`. One that is not a single number is its bounds."""
    found = {}
    for pool in (pool for pool in publication.snapshot.pools if pool.variant == variant):
        for name, whole in pool.result.figures.items():
            for key, figure in [(name, whole), *((f"{name}:{part.part}", part) for part in whole.parts)]:
                found[key] = figure.min if figure.min == figure.max else (figure.min, figure.max)
    return found


def current(configuration):
    return Publication.objects.current().filter(configuration=configuration).first()


def rearranged(editor, action, *args, **options):
    with rearranging(editor, explanation=options.pop("explanation", "")) as work:
        action(work, *args, **options)
    return work


def hidden_in(page):
    pattern = r'name="(csrfmiddlewaretoken|kept|shown)" value="([^"]+)"'
    return {name: html.unescape(value) for name, value in re.findall(pattern, page.text)}


def confirmed(client, path, **fields):
    """Preview, then press the button that the preview offers."""
    preview = client.post(path, fields)
    assert "shown" in hidden_in(preview), re.findall(
        r'(?s)class="(?:errorlist|notice)[^>]*>(.*?)</', preview.text
    )
    return client.post(path, fields | hidden_in(preview), follow=True)
