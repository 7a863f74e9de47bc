import shutil

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import editor_required
from accounts.models import User
from hangtime.operations import health, metrics, reanalysis, status
from hangtime.operations.models import Process, Reanalysis
from hangtime.operations.presence import SCHEDULER
from measurements.models import Job


@never_cache
@require_safe
@login_required
def status_page(request: HttpRequest) -> HttpResponse:
    if not _is_administrator(request):
        raise PermissionDenied("Only administrators may see this.")
    queues, processes = status.queues(), list(Process.objects.all())
    running = {job.pk: job.run for job in Job.objects.filter(state=Job.State.RUNNING).select_related("run")}
    context = {
        "checks": health.readiness(),
        "free_bytes": shutil.disk_usage(settings.DATA_FOLDER).free,
        "queues": queues,
        "processes": [(each, [running[job] for job in each.jobs if job in running]) for each in processes],
        "has_scheduler": any(each.role == SCHEDULER and each.is_alive for each in processes),
        "stuck": status.stuck({queue.name for queue in queues if not queue.workers}),
        "failures": status.recent_failures(),
    }
    return render(request, "hangtime/operations/status.html", context)


@never_cache
@require_safe
def metrics_page(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    has_token = settings.METRICS_TOKEN and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")
    if not (has_token or _is_administrator(request)):
        raise PermissionDenied(
            "Send HANGTIME_METRICS_TOKEN as a bearer token, or sign in as an administrator."
        )
    return HttpResponse(metrics.exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")


@never_cache
@editor_required
def reanalyses(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _adopt(request)
    differing = Reanalysis.objects.exclude(differences=[]).select_related(
        "analysis__run__configuration__game"
    )
    page = Paginator(differing.defer("analysis__observation").order_by("analysis__run"), 25).get_page(
        request.GET.get("page")
    )
    return render(
        request, "hangtime/operations/reanalyses.html", {"page": page, "total": Reanalysis.objects.count()}
    )


def _adopt(request: HttpRequest) -> HttpResponse:
    number = request.POST.get("adopt", "")
    run = reanalysis.adopt(reanalysis_id=int(number[:18])) if number.isdecimal() else None
    if run is None:
        messages.error(request, "That reading has been adopted already, or its run has changed since.")
        return redirect("operations:reanalyses")
    messages.success(
        request, "This run now has the new reading. Readers see it once you publish a new version."
    )
    return redirect(run)


def _is_administrator(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_administrator
