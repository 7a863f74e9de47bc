"""Plan the quarterly's issues."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import signed_in_user
from measurements.models import Issue
from measurements.services import issues
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.forms.review import IssueChangeForm, IssueForm
from measurements.workbench.views.desk import Done, desk_page
from measurements.workbench.views.shared import errors_as_messages
from publishing.addresses import absolute_url


@desk_page
def planned(request: HttpRequest) -> HttpResponse:
    if (action := request.POST.get("action")) in ("replace-links", "keep-links"):
        issues.settle_exposed_links(editor=signed_in_user(request), replace=action == "replace-links")
        if action == "replace-links":
            return Done(
                "The old preview links no longer work. Each issue's page has its new one.", "planned-issues"
            )
        return redirect("planned-issues")
    form = IssueForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            issue = issues.add_issue(editor=signed_in_user(request), **form.cleaned_data)
            return Done(f"Issue {issue.number} is added.", "planned-issue", issue.number)
    standing = Count("publications", filter=Q(publications__withdrawal__isnull=True))
    listed = Issue.objects.annotate(standing=standing).order_by("-number")
    context = {"form": form, "issues": listed, "exposed": issues.exposed()}
    return render(request, "measurements/workbench/issues.html", context)


@desk_page
def plan(request: HttpRequest, number: int) -> HttpResponse:
    action, editor = request.POST.get("action"), signed_in_user(request)
    if action and not Issue.objects.filter(number=number).exists():
        messages.info(request, f"There is no issue {number} now. It has been renumbered or deleted.")
        return redirect("planned-issues")
    issue = get_object_or_404(Issue, number=number)
    form = IssueChangeForm(request.POST if action == "save" else None, issue=issue)
    if action == "release":
        issues.release_now(issue=issue, editor=editor)
        return Done(f"Issue {number} is released.", "planned-issue", number)
    if action == "link":
        issues.replace_preview_link(issue=issue, editor=editor)
        return Done("The old preview link no longer works.", "planned-issue", number)
    if action == "delete":
        with errors_as_messages(request):
            issues.delete_issue(issue=issue, editor=editor)
            return Done(f"Issue {number} is deleted.", "planned-issues")
    if form.is_valid():
        with errors_on(form):
            issues.change_issue(issue=issue, editor=editor, **form.cleaned_data)
            return Done("The issue is saved.", "planned-issue", issue.number)
        issue.refresh_from_db()
    held = issue.publications.select_related("configuration__game", "issue", "withdrawal").defer("content")
    context = {
        "issue": issue,
        "form": form,
        "has_released": issues.has_released(issue),
        "waiting": issues.waiting_for(issue).count(),
        "publications": held.order_by("pk"),
        "preview_link": absolute_url(request, issue.preview_path),
    }
    return render(request, "measurements/workbench/issue.html", context)
