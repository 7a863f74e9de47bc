"""A check's page, from its clip to its result, and what its person or an editor can do there."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Q
from django.forms import HiddenInput
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import editor_required, signed_in_user
from measurements.models import RigCheck, Run
from measurements.models.rig_checks import RIG_PARTS
from measurements.services import (
    inspections,
    jobs,
    rates,
    rig_checks,
    rig_exports,
    rig_verdicts,
    uploads,
    viewing,
)
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.forms.marks import RateForm
from measurements.workbench.forms.rig_checks import CheckAnnouncementForm, CheckClipForm, RigForm
from measurements.workbench.rig_report import RigReport
from measurements.workbench.views.shared import errors_as_messages, tried_marks

PER_PAGE = 50
# An editor sees what is in the tally, and what has been offered as a test case.
AT_THE_DESK = (Q(first_right__isnull=False) | Q(export_agreed_at__isnull=False)) & Q(
    contributor__isnull=False
)


@login_required
@never_cache
def check_page(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in_user(request)
    if request.method == "POST":
        check = _own(request, pk)
    else:
        seen = Q(contributor=user) | AT_THE_DESK if user.is_editor else Q(contributor=user)
        check = get_object_or_404(RigCheck.objects.filter(seen), pk=pk)
    rig_form = RigForm(request.POST or None, initial=_rig_so_far(check), auto_id="rig_%s")
    if not check.clip:
        rig_form.fields["may_export"].widget = HiddenInput()
    if rig_form.is_valid():
        with errors_on(rig_form):
            rig_checks.describe(check=check, fields=rig_form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(check)
    context: dict[str, Any] = {
        "check": check,
        "report": RigReport(check),
        "is_own": check.contributor == user,
    }
    if context["is_own"]:
        context |= {
            "rig_form": rig_form,
            "form": CheckClipForm(initial=_rig_so_far(check) | {"may_export": False}),
            "unfinished": [each for each in user.uploads.filter(run=None) if each.check_id == check.pk],
            "really_of": rig_verdicts.attempt_shown(check),
        } | (_about_the_clip(check.clip) if check.clip else {})
    return render(request, "measurements/workbench/rig_check/check.html", context)


def _rig_so_far(check: RigCheck) -> dict[str, object]:
    """People mostly check the same rig again."""
    earlier = RigCheck.objects.brief().filter(contributor=check.contributor_id).exclude(camera="")
    described = check if check.camera else earlier.order_by("pk").last() or check
    return {part: getattr(described, part) for part in RIG_PARTS} | {
        "may_export": bool(check.export_agreed_at)
    }


def _about_the_clip(clip: Run) -> dict[str, object]:
    return tried_marks(clip) | {
        "run": clip,
        "job": jobs.active_job(clip),
        "can_mark": clip.stills.exists() and not clip.is_working and not clip.is_settled,
        "can_view": viewing.can_view(clip),
        "has_evidence": inspections.has_inspection(clip),
        "found_still": clip.find_marks and clip.has_trials and viewing.marked_still(clip),
        "is_rate_in_doubt": rates.is_rate_in_doubt(clip),
        "rate_form": RateForm(initial={"capture_fps": clip.capture_fps or 240}),
    }


@login_required
@require_POST
def begin_clip(request: HttpRequest, pk: int) -> JsonResponse:
    """Answers as the upload page's own route does."""
    check, form = _own(request, pk), CheckAnnouncementForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors})
    data = form.cleaned_data
    try:
        begun = uploads.begin_for_check(
            contributor=signed_in_user(request),
            pk=check.pk,
            fields={name: data[name] for name in (*RigForm.base_fields, "capture_fps")},
            **{name: data[name] for name in ("length", "file_name", "fingerprint", "sha256")},
        )
    except ValidationError as error:
        by_field = error.message_dict if hasattr(error, "error_dict") else {"video": error.messages}
        return JsonResponse({"errors": by_field})
    return JsonResponse({"url": begun.get_absolute_url(), "next": check.get_absolute_url()})


@login_required
@require_POST
def move_clip(request: HttpRequest, pk: int) -> HttpResponse:
    check = _own(request, pk)
    with errors_as_messages(request, unless=lambda: check.clip is None):
        return redirect(rig_checks.move_clip(check=check))
    return redirect(check if check.clip else "rig-check-play")


@login_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    """Nothing is found after a double click, which is no mistake."""
    if check := signed_in_user(request).rig_checks.filter(pk=pk).first():
        with suppress(RigCheck.DoesNotExist):
            rig_checks.discard(check=check)
        if check.is_judged:
            messages.success(request, "The clip is deleted.")
            return redirect(check)
        messages.success(request, f"Check {pk} is deleted.")
    return redirect("rig-check-play")


@editor_required
@never_cache
@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    checks = (
        RigCheck.objects.brief().filter(AT_THE_DESK).select_related("contributor", "clip").order_by("-pk")
    )
    context = {
        "page": Paginator(checks, PER_PAGE).get_page(request.GET.get("page")),
        "tally": RigCheck.objects.tally(),
    }
    return render(request, "measurements/workbench/rig_check/listing.html", context)


@editor_required
@require_POST
def strike_out(request: HttpRequest, pk: int) -> HttpResponse:
    check = get_object_or_404(RigCheck.objects.filter(AT_THE_DESK), pk=pk)
    rig_checks.strike_out(check=check, is_struck_out=request.POST.get("camera") == "simulated")
    return redirect(check)


@editor_required
@never_cache
@require_safe
def export(request: HttpRequest, pk: int) -> StreamingHttpResponse:
    check = get_object_or_404(RigCheck.objects.filter(AT_THE_DESK), pk=pk)
    if not check.can_be_exported:
        raise Http404("This check has no clip that its contributor has offered.")
    disposition = content_disposition_header(True, f"{rig_exports.name_of(check)}.zip") or ""
    headers = {"Content-Disposition": disposition}
    return StreamingHttpResponse(rig_exports.exported(check), content_type="application/zip", headers=headers)


def _own(request: HttpRequest, pk: int) -> RigCheck:
    return get_object_or_404(signed_in_user(request).rig_checks, pk=pk)
