from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from publishing.imprints import get_imprint
from publishing.models import Imprint
from publishing.services import save_imprints


class ImprintForm(forms.ModelForm[Imprint]):
    class Meta:
        model = Imprint
        fields = ["name", "tagline"]


def edit_imprints(request: HttpRequest) -> HttpResponse:
    """Whoever routes to this view decides who may use it."""
    data = request.POST if request.method == "POST" else None
    imprints = [
        ImprintForm(data, instance=get_imprint(key), prefix=key, label_suffix="")
        for key in Imprint.Key.values
    ]
    if all(form.is_valid() for form in imprints):
        save_imprints(form.instance for form in imprints)
        messages.success(request, "The imprints are saved.")
        return redirect(request.path)
    return render(request, "publishing/imprints.html", {"forms": imprints})
