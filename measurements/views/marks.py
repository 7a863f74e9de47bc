"""Mark the screen, the button and the character on a still."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from measurements.engine import serial
from measurements.forms.errors import errors_on
from measurements.forms.marks import FrameForm, MarksForm, SetupFileForm
from measurements.models import Job, Run
from measurements.services import jobs, runs
from measurements.views.fetching import run_or_404


@login_required
@never_cache
def marks(request: HttpRequest, pk: int) -> HttpResponse:
    run = run_or_404(request, pk)
    stills = {still.frame: still for still in run.stills.all()}
    if run.is_reviewed or run.is_working or not stills:
        return redirect(run)
    setup = run.setup
    asked = (
        request.POST.get("frame", "")
        if request.POST.get("action") == "marks"
        else request.GET.get("frame", "")
    )
    wanted = int(asked[:10]) if asked.isdecimal() else setup.character.frame if setup else 0
    still = stills.get(wanted) or stills[min(stills)]

    action = request.POST.get("action")
    initial = MarksForm.initial_for(setup) | {"frame": still.frame}
    form = MarksForm(request.POST if action == "marks" else None, initial=initial)
    file_form = SetupFileForm(request.POST, request.FILES) if action == "file" else SetupFileForm()
    frame_form = FrameForm(request.POST if action == "frame" else None, auto_id="other_%s")
    if form.is_valid():
        with errors_on(form):
            runs.set_setup(run=run, setup=form.setup(run))
            return redirect(run)
    if file_form.is_valid():
        with errors_on(file_form):
            runs.set_setup(run=run, setup=runs.read_setup_file(file_form.cleaned_data["setup"]))
            return redirect(run)
    if frame_form.is_valid():
        with errors_on(frame_form):
            frame = frame_form.cleaned_data["frame"]
            runs.request_still(run=run, frame=frame)
            return redirect(f"{reverse('marks', args=[pk])}?frame={frame}")

    context = {
        "run": run_or_404(request, pk),  # as stored: a refused change may have touched `run`
        "still": still,
        "stills": stills.values(),
        "job": jobs.active_job(run),
        "failed_job": run.jobs.filter(kind=Job.Kind.STILL, frame=wanted, state=Job.State.FAILED).last(),
        "form": form,
        "file_form": file_form,
        "frame_form": frame_form,
    }
    return render(request, "measurements/marks.html", context)


@login_required
@never_cache
def setup_file(request: HttpRequest, pk: int) -> JsonResponse:
    """The marks as `hangtime measure --setup` and the upload page read them."""
    run = get_object_or_404(Run.objects.visible_to(request.user), pk=pk, setup_data__isnull=False)
    setup = {name: value for name, value in serial.dump(run.setup).items() if value is not None}
    return JsonResponse(setup, headers={"Content-Disposition": f'attachment; filename="run-{pk}.setup.json"'})
