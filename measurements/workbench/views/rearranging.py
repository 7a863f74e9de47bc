"""Merge, split, move and remove. Each is one form, then a preview of what would be published."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import signed_in_user
from measurements.models import Configuration, Game
from measurements.services.rearranging import Rearrangement, rearranging
from measurements.workbench.forms.errors import errors_on
from measurements.workbench.forms.rearranging import RearrangeForm
from measurements.workbench.views.catalogue import gone
from measurements.workbench.views.desk import Done, desk_page


@desk_page
def rearrange(request: HttpRequest, pk: int, form_class: type[RearrangeForm]) -> HttpResponse:
    known = Game.objects.at_the_desk() if form_class.is_of_a_game else Configuration.objects.at_the_desk()
    if (subject := known.filter(pk=pk).first()) is None:
        return gone(request)
    form = form_class(request.POST or None, subject=subject, initial=request.GET.dict())
    preview = None
    if form.is_valid():
        if shown := request.POST.get("shown"):
            with errors_on(form):
                return _done(_carry_out(request, form, shown))
        if not form.errors:
            with errors_on(form):
                preview = _carry_out(request, form, None)
    context = {"form": form, "subject": subject, "preview": preview}
    return render(request, "measurements/workbench/catalogue/rearrange.html", context)


def _carry_out(request: HttpRequest, form: RearrangeForm, shown: str | None) -> Rearrangement:
    explanation = form.cleaned_data["explanation"]
    with rearranging(
        signed_in_user(request), explanation=explanation, preview=not shown, shown=shown
    ) as work:
        form.carry_out(work)
    return work


def _done(work: Rearrangement) -> Done:
    said = [work.summary or "Nothing needed changing."]
    for made in (step.publication for step in work.steps):
        state = "published" if made.is_released else "under embargo"
        said.append(f"Version {made.number} of measurement {made.configuration_id} is {state}.")
    said += [
        f"Version {each.number} of measurement {each.configuration_id} is withdrawn."
        for each in work.withdrawn
    ]
    if work.configuration:
        return Done(" ".join(said), "desk-configuration", work.configuration.pk)
    return Done(" ".join(said), "desk-game", work.game and work.game.pk)
