"""Delete a run, or only its video."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access import signed_in_user
from accounts.models import User
from measurements.models import Run
from measurements.services import runs, sittings
from measurements.workbench.views.shared import back_to, errors_as_messages, run_or_404


def deletion_receipt(run: Run, user: User) -> str:
    """Lets a second click be told that the run is gone. To anyone else it is simply not found."""
    others = sittings.other_clips(run) if run.contributor == user else []
    return _signer(run.pk, user).sign(str(others[0].pk) if others else "")


@login_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in_user(request)
    try:
        neighbour = _signer(pk, user).unsign(request.POST.get("receipt", ""))
    except signing.BadSignature:
        neighbour = None
    try:
        run = run_or_404(request, pk)
        runs.delete_run(run=run, user=user, reason=request.POST.get("reason", "").replace("\0", ""))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        return back_to(request, run)
    except (Http404, Run.DoesNotExist):
        if neighbour is None:
            raise
    messages.success(request, f"Run {pk} and its video are deleted.")
    other = user.runs.filter(pk=neighbour).first() if neighbour else None
    return redirect(other.get_game_url() if other else "runs")


@login_required
@require_POST
def delete_video(request: HttpRequest, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        reason = request.POST.get("reason", "").replace("\0", "")
        runs.delete_video(run=run_or_404(request, pk), user=signed_in_user(request), reason=reason)
        messages.success(request, "The video is deleted.")
    return redirect("run", pk)


def _signer(pk: int, user: User) -> signing.Signer:
    return signing.Signer(salt=f"deletion of run {pk} by user {user.pk}")
