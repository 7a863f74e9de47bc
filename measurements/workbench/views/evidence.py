"""What the engine saw in a run, drawn as `hangtime inspect` draws it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from measurements.models import Run
from measurements.services import inspections, viewing
from measurements.workbench.views.shared import clip_or_404


@login_required
@never_cache
@require_safe
def evidence_page(request: HttpRequest, pk: int) -> HttpResponse:
    run = clip_or_404(request, pk)
    # A refused run's own page has it.
    if not ((run.has_trials or run.is_check) and (evidence := evidence_html(run))):
        return redirect(run)
    context = {"run": run, "evidence": evidence, "can_view": viewing.can_view(run)}
    return render(request, "measurements/workbench/evidence.html", context)


def evidence_html(run: Run) -> SafeString | None:
    from measurements.inspection.markup import as_html
    from measurements.inspection.sections import EvidenceSections  # loads NumPy

    if (inspection := inspections.inspection_of(run)) is None:
        return None
    sections = EvidenceSections(
        inspection,
        inspections.engine_reading(run),
        inspections.pictures_of(run, inspection),
        viewer=reverse("viewer", args=[run.pk]) if viewing.can_view(run) else "",
        advice="The viewer has every frame." if viewing.can_view(run) else "",
    )
    return mark_safe(as_html(sections.element()))  # the tree has escaped every string
