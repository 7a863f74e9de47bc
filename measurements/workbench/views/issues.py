"""Plan the quarterly's issues."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from accounts.access import editor_required, signed_in_user
from measurements.models import Issue
from measurements.services import issues
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.forms.review import IssueForm
from publishing.addresses import absolute_url


@editor_required
@never_cache
def planned(request: HttpRequest) -> HttpResponse:
    if (action := request.POST.get("action")) in ("replace-links", "keep-links"):
        issues.settle_exposed_links(editor=signed_in_user(request), replace=action == "replace-links")
        if action == "replace-links":
            messages.success(
                request, "The old preview links no longer work. Each issue's page has its new one."
            )
        return redirect("planned-issues")
    form = IssueForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            issue = issues.add_issue(editor=signed_in_user(request), **form.cleaned_data)
            return redirect("planned-issue", issue.number)
    standing = Count("publications", filter=Q(publications__withdrawal__isnull=True))
    listed = Issue.objects.annotate(standing=standing).order_by("-number")
    context = {"form": form, "issues": listed, "exposed": issues.exposed()}
    return render(request, "measurements/workbench/issues.html", context)


@editor_required
@never_cache
def plan(request: HttpRequest, number: int) -> HttpResponse:
    issue, editor = get_object_or_404(Issue, number=number), signed_in_user(request)
    action = request.POST.get("action")
    form = IssueForm(request.POST if action == "save" else None, issue=issue)
    if action == "release":
        issues.release_now(issue=issue, editor=editor)
        return redirect("planned-issue", number)
    if action == "link":
        issues.replace_preview_link(issue=issue, editor=editor)
        messages.success(request, "The old preview link no longer works.")
        return redirect("planned-issue", number)
    if form.is_valid():
        with errors_on(form):
            issues.change_issue(issue=issue, editor=editor, **form.cleaned_data)
            messages.success(request, "The issue is saved.")
            return redirect("planned-issue", number)
    held = issue.publications.select_related("configuration__game", "issue", "withdrawal").defer("content")
    context = {
        "issue": issue,
        "form": form,
        "publications": held.order_by("pk"),
        "preview_link": absolute_url(request, issue.preview_path),
    }
    return render(request, "measurements/workbench/issue.html", context)
