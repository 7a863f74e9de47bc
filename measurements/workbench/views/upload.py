"""Upload clips, and say what they are of."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import signed_in_user
from measurements.models import Upload
from measurements.services import batches, runs, spelling, uploads
from measurements.workbench.forms.details import AnnouncementForm, DetailsForm, UploadForm
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.views.shared import errors_as_messages, run_or_404


@login_required
@never_cache
def upload(request: HttpRequest) -> HttpResponse:
    """Only a browser without scripts posts here, with the whole videos."""
    user = signed_in_user(request)
    if request.method != "POST":
        chosen = {
            name: value
            for name in ("configuration", "protocol", "case", "variant", "rig_check")
            if (value := request.GET.get(name))
        }
        form = UploadForm(user=user, initial=chosen)
    elif (form := UploadForm(request.POST, request.FILES, user=user)).is_valid():
        with errors_on(form):
            return _take_whole(request, form)
    unfinished = user.uploads.filter(run=None).order_by("-touched_at")
    return render(request, "measurements/workbench/upload.html", {"form": form, "unfinished": unfinished})


def _take_whole(request: HttpRequest, form: UploadForm) -> HttpResponse:
    outcomes = batches.upload_clips(
        contributor=signed_in_user(request),
        videos=form.cleaned_data["video"],
        details=form.details(),
        setup_file=form.cleaned_data["setup"],
    )
    refusals = [f"{each.file_name} was not taken. {each.error}" for each in outcomes if each.error]
    if not (run := next((each.run for each in outcomes if each.run), None)):
        raise ValidationError({"video": refusals})
    for refusal in refusals:
        messages.error(request, refusal)
    return redirect(run.get_game_url() if len(outcomes) > 1 else run)


@login_required
@require_POST
def begin(request: HttpRequest) -> JsonResponse:
    """Answers with where to send the bytes, with `errors` by field, or with a request for the file's hash.

    An error under `video` is of this file alone.
    """
    user = signed_in_user(request)
    form = AnnouncementForm(request.POST, request.FILES, user=user)
    if form.is_valid():
        data = form.cleaned_data
        if data["can_hash"] and not data["sha256"] and uploads.may_be_a_copy(user, data["length"]):
            return JsonResponse({"needs_hash": True})
        try:
            begun = uploads.begin(
                contributor=user,
                fields=form.values(),
                setup=None if data["setup"] is None else data["setup"].read(runs.MAX_SETUP_BYTES + 1),
                **{name: data[name] for name in ("length", "file_name", "fingerprint", "sha256")},
            )
        except ValidationError as error:
            by_field = error.message_dict if hasattr(error, "error_dict") else {"video": error.messages}
            return JsonResponse({"errors": by_field})
        return JsonResponse(
            {"url": begun.get_absolute_url(), "next": reverse("upload-arrived", args=[begun.pk])}
        )
    return JsonResponse({"errors": form.errors})


@login_required
@never_cache
def arrived(request: HttpRequest, pk: UUID) -> HttpResponse:
    sent = _own_upload(request, pk)
    with errors_as_messages(request):
        uploads.finish_if_whole(sent)
    if sent.run is None:
        return redirect("upload")
    if "game" in request.GET:  # the page's script tells of each file itself
        return redirect(sent.run.get_game_url())
    if sent.recognised:
        messages.info(request, f"You have uploaded this file before. It is run {sent.run_id}, shown here.")
    return redirect(sent.run)


@login_required
@require_POST
def discard(request: HttpRequest, pk: UUID) -> HttpResponse:
    check = None
    if Upload.objects.filter(pk=pk).exists():  # it is gone after a double click
        uploads.discard(sent := _own_upload(request, pk))
        check = signed_in_user(request).rig_checks.filter(pk=sent.check_id or 0).first()
    messages.success(request, "The unfinished upload is discarded.")
    return redirect(check or "upload")


@login_required
def details(request: HttpRequest, pk: int) -> HttpResponse:
    run, user = run_or_404(request, pk), signed_in_user(request)
    initial = DetailsForm.initial_for(run, user)
    form = DetailsForm(request.POST or None, user=user, named=run.rig_check, initial=initial)
    if run.contributor != user and not run.stills_are_public:
        form.fields["stills_are_public"].widget.attrs["disabled"] = True
        form.fields["stills_are_public"].help_text = "Only its contributor may turn this on."
    if form.is_valid():
        with errors_on(form):
            runs.change_details(run=run, details=form.details(), user=user)
            return redirect(run)
    context = {"form": form, "run": run, "may_respell": not spelling.objection(run, user)}
    return render(request, "measurements/workbench/details.html", context)


def _own_upload(request: HttpRequest, pk: UUID) -> Upload:
    return get_object_or_404(signed_in_user(request).uploads, pk=pk)
