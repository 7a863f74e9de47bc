"""Type in or import the back catalogue. Both show a preview before anything is kept."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache

from accounts.access import editor_required, signed_in_user
from measurements.services import back_catalogue
from measurements.services.back_catalogue import Batch
from measurements.services.spreadsheet.columns import COLUMNS, heading_of
from measurements.services.spreadsheet.sheet import Sheet
from measurements.workbench.forms.entries import EntryForm, ImportForm
from measurements.workbench.forms.errors import errors_on


@editor_required
@never_cache
def enter(request: HttpRequest) -> HttpResponse:
    form, batch = EntryForm(request.POST or None), None
    if form.is_valid():
        batch = _enter(request, form, form.sheet(), None)
        if batch.kept:
            return redirect("review-publications")
        for fault in batch.faults:
            form.add_error(fault.column if fault.column in form.fields else None, fault.message)
    return render(request, "measurements/workbench/enter.html", {"form": form, "batch": batch})


@editor_required
@never_cache
def import_sheet(request: HttpRequest) -> HttpResponse:
    form, batch = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm(), None
    if form.is_valid() and form.sheet:
        batch = _enter(request, form, form.sheet, form.cleaned_data["day_first"])
        if batch.kept:
            return redirect("review-publications")
    return render(request, "measurements/workbench/import.html", {"form": form, "batch": batch})


@editor_required
def headings(request: HttpRequest) -> HttpResponse:
    line = ",".join(map(heading_of, COLUMNS))
    disposition = {"Content-Disposition": 'attachment; filename="back-catalogue.csv"'}
    return HttpResponse(f"\ufeff{line}\r\n", content_type="text/csv; charset=utf-8", headers=disposition)


def _enter(request: HttpRequest, form: forms.Form, sheet: Sheet, day_first: bool | None) -> Batch:
    """The button that publishes carries the preview's fingerprint."""
    editor = signed_in_user(request)
    if shown := request.POST.get("shown"):
        with errors_on(form):
            batch = back_catalogue.enter(sheet=sheet, editor=editor, day_first=day_first, shown=shown)
            if batch.kept:
                count = len(batch.publications)
                messages.success(request, f"{count} publication{pluralize(count, ' is,s are')} made.")
            return batch
    return back_catalogue.enter(sheet=sheet, editor=editor, day_first=day_first, preview=True)
