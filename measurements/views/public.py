"""What readers see. All of it comes from publications, and none from runs."""

from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from measurements.models import Publication
from measurements.views.fetching import still_response
from publishing.imprints import get_imprint

PER_PAGE = 20


def home(request: HttpRequest) -> HttpResponse:
    newest = Publication.objects.current().order_by("-published_at", "-pk")
    page = Paginator(newest, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "measurements/home.html", {"page": page, "imprint": get_imprint("measurements")})


def configuration(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    """The newest version, or version `number`."""
    versions = Publication.objects.public().filter(configuration=pk).order_by("-number")
    publication = get_object_or_404(versions.filter(number=number) if number is not None else versions[:1])
    context = {
        "publication": publication,
        "snapshot": publication.snapshot,
        "versions": list(versions.defer("content")),
        "imprint": get_imprint("measurements"),
    }
    return render(request, "measurements/configuration.html", context)


def ledge(request: HttpRequest, pk: int, number: int, run_id: int) -> FileResponse:
    publication = get_object_or_404(Publication.objects.public(), configuration=pk, number=number)
    for pool in publication.snapshot.pools:
        for run in pool.runs:
            if run.id == run_id and run.ledge and run.stills_are_public:
                return still_response(run.id, run.ledge.frame)
    raise Http404
