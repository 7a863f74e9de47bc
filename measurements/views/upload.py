"""Upload a capture, and say what it is of."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from accounts.access import signed_in_user
from measurements.engine.video.limits import MAX_BYTES
from measurements.forms.errors import errors_on
from measurements.forms.filing import FilingForm, UploadForm
from measurements.services import runs
from measurements.views.fetching import run_or_404


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    # The page's script asks for JSON, so that it can show errors without losing the chosen file.
    wants_json = request.get_preferred_type(["text/html", "application/json"]) == "application/json"
    if request.method != "POST":
        chosen = {name: request.GET.get(name) for name in ("configuration", "protocol", "variant")}
        form = UploadForm(user=user, initial=chosen)
    elif (form := UploadForm(request.POST, request.FILES, user=user)).is_valid():
        with errors_on(form):
            run = runs.upload_run(
                contributor=user,
                video=form.cleaned_data["video"],
                filing=form.filing(),
                setup_file=form.cleaned_data["setup"],
            )
            return JsonResponse({"location": run.get_absolute_url()}) if wants_json else redirect(run)
    if wants_json:
        return JsonResponse({"errors": form.errors})
    return render(request, "measurements/upload.html", {"form": form, "largest": MAX_BYTES})


@login_required
def details(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    form = FilingForm(request.POST or None, user=signed_in_user(request), initial=FilingForm.initial_for(run))
    if form.is_valid():
        with errors_on(form):
            runs.change_details(run=run, filing=form.filing())
            return redirect(run)
    return render(request, "measurements/details.html", {"form": form, "run": run})
