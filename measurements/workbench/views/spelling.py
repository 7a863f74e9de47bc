"""A contributor corrects the spelling of a game and set-up that are not published."""

from dataclasses import asdict

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.access import signed_in_user
from measurements.services import spelling
from measurements.services.catalogue import Conditions
from measurements.workbench.forms.catalogue import SpellingForm, conditions_in
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.views.desk import Done, once
from measurements.workbench.views.shared import run_or_404


@login_required
@never_cache
@once
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    run, user = run_or_404(request, pk), signed_in_user(request)
    known = run.known_configuration
    form = SpellingForm(
        request.POST or None, initial={"game": known.known_title, **asdict(Conditions.of(known))}
    )
    if form.is_valid():
        with errors_on(form):
            typed = form.cleaned_data
            spelling.correct(run=run, user=user, title=typed["game"], conditions=conditions_in(typed))
            return Done("The spelling is corrected in all your runs that had it.", run)
    context = {"run": run, "form": form, "objection": spelling.objection(run, user)}
    return render(request, "measurements/workbench/catalogue/spelling.html", context)
