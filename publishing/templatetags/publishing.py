"""`{% load publishing %}`: citations, metadata, credits and imprints for any page."""

import json
from typing import Any
from urllib.parse import urlsplit

from django import template
from django.utils import timezone
from django.utils.safestring import mark_safe

from publishing.citations import citations
from publishing.credits import GENERATED_LABEL, Credit
from publishing.imprints import get_imprint
from publishing.metadata import meta_tags, schema_org
from publishing.references import REFERENCE_FORMATS
from publishing.works import Work

register = template.Library()
register.simple_tag(get_imprint, name="imprint")

_SCRIPT_ESCAPES = str.maketrans({"<": r"\u003C", ">": r"\u003E", "&": r"\u0026"})


@register.inclusion_tag("publishing/citation.html")
def citation_block(work: Work, files_at: str = "") -> dict[str, Any]:
    """Links to `citation.bib` and its kin under `files_at`, which by default is the work's own path."""
    today = timezone.localdate()
    plain, *styles = citations(work, today)
    folder = files_at or urlsplit(work.url).path
    files = [(form.label, f"{folder}citation.{extension}") for extension, form in REFERENCE_FORMATS.items()]
    return {"plain": plain, "styles": styles, "files": files, "today": today}


@register.inclusion_tag("publishing/metadata.html")
def citation_metadata(work: Work) -> dict[str, Any]:
    record = json.dumps(schema_org(work), ensure_ascii=False).translate(_SCRIPT_ESCAPES)
    return {"work": work, "tags": meta_tags(work), "schema_org": mark_safe(record)}


@register.inclusion_tag("publishing/credit.html")
def credit_line(credit: Credit) -> dict[str, Any]:
    return {"credit": credit, "generated_label": GENERATED_LABEL}
