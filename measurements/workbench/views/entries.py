"""Type in or import the back catalogue. Both show a preview before anything is kept."""

import re
from dataclasses import asdict
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from accounts.access import editor_required, signed_in_user
from measurements.models import Configuration, Entry
from measurements.services import back_catalogue
from measurements.services.back_catalogue import Batch
from measurements.services.catalogue import Conditions
from measurements.services.spreadsheet.columns import COLUMNS, heading_of
from measurements.services.spreadsheet.sheet import Sheet
from measurements.workbench.forms.entries import EntryForm, ImportForm
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.views.desk import Done, desk_page


@desk_page
def enter(request: HttpRequest) -> HttpResponse:
    form, batch = (
        EntryForm(request.POST or None, initial=_described(request.GET.get("configuration", ""))),
        None,
    )
    if form.is_valid():
        batch = _enter(
            request, form, form.sheet(), "" if "counted" in request.POST else Entry.Counted.NOT_STATED
        )
        if answer := _answer(request, batch):
            return answer
        for fault in batch.faults:
            form.add_error(fault.column if fault.column in form.fields else None, fault.message)
    return render(request, "measurements/workbench/enter.html", {"form": form, "batch": batch})


@desk_page
def import_sheet(request: HttpRequest) -> HttpResponse:
    form, batch = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm(), None
    if form.is_valid() and form.sheet:
        counted = form.cleaned_data["counted"] if "counted" in request.POST else Entry.Counted.NOT_STATED
        batch = _enter(request, form, form.sheet, counted, form.cleaned_data["day_first"])
        if answer := _answer(request, batch):
            return answer
        if not counted and any(fault.message == back_catalogue.HOW_COUNTED for fault in batch.faults):
            form.add_error(
                "counted", "This file has windows. Say how they were counted, and preview it again."
            )
            batch.faults = tuple(
                fault for fault in batch.faults if fault.message != back_catalogue.HOW_COUNTED
            )
            batch = batch if batch.faults else None
    return render(request, "measurements/workbench/import.html", {"form": form, "batch": batch})


@editor_required
def headings(request: HttpRequest) -> HttpResponse:
    line = ",".join(map(heading_of, COLUMNS))
    disposition = {"Content-Disposition": 'attachment; filename="back-catalogue.csv"'}
    return HttpResponse(f"\ufeff{line}\r\n", content_type="text/csv; charset=utf-8", headers=disposition)


def _described(pk: str) -> dict[str, str]:
    """To correct a configuration's figures without typing its names again."""
    found = (
        Configuration.objects.at_the_desk().filter(pk=pk).first() if re.fullmatch("[0-9]{1,18}", pk) else None
    )
    if found is None:
        return {}
    return {"game": found.game.title, "frame_rate": f"{found.game_fps:g}", **asdict(Conditions.of(found))}


def _enter(
    request: HttpRequest, form: forms.Form, sheet: Sheet, counted: str, day_first: bool | None = None
) -> Batch:
    """The button that publishes carries the preview's fingerprint."""
    enter = partial(
        back_catalogue.enter,
        sheet=sheet,
        editor=signed_in_user(request),
        counted=counted,
        day_first=day_first,
    )
    if shown := request.POST.get("shown"):
        with errors_on(form):
            return enter(shown=shown)
    return enter(preview=True)


def _answer(request: HttpRequest, batch: Batch) -> HttpResponse | None:
    if batch.kept:
        count = len(batch.publications)
        return Done(f"{count} publication{pluralize(count, ' is,s are')} made.", "review-publications")
    if batch.is_repeat and request.POST.get("shown"):
        messages.info(request, "Those figures are published already, and were not published twice.")
        return redirect("review-publications")
    return None
