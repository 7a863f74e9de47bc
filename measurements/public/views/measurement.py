"""A configuration's page and its files, at the address of one version or of the latest."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from measurements.charts.cards import card
from measurements.models import Publication, Still
from measurements.public import works
from measurements.public.embeds import offers
from measurements.public.models import Listing
from measurements.public.shelf import Shelf
from measurements.public.sources import Site
from measurements.public.views.shared import public
from publishing.imprints import get_imprint
from publishing.responses import CSV, ZIP, download, reference_download


@public
def measurement(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    return page(request, Shelf(), pk, number)


@public
def still(request: HttpRequest, pk: int, number: int, run_id: int, frame: int) -> HttpResponseBase:
    return allowed_still(Shelf().find(pk, number), run_id, frame)


@public
def file(request: HttpRequest, pk: int, name: str, extension: str, number: int | None = None) -> HttpResponse:
    publication = Shelf().find(pk, number)
    if publication.is_withdrawn:
        return page(request, Shelf(), pk, number)
    site, imprint = Site(request), get_imprint("measurements").name
    source, work = site.for_files(publication), works.publication_work(site, publication, imprint)
    filename = f"{name}.{extension}"
    if name == "citation":
        return reference_download(request, work, extension)
    if filename == works.PACKAGE:
        content, media_type = works.publication_package(source, work), ZIP
    elif filename == "card.png":
        content, media_type = (
            card(publication.snapshot, f"{imprint}, version {publication.number}"),
            "image/png",
        )
    elif name in works.TABLES and extension == "csv":
        content, media_type = works.table(name, [source]).to_csv(), CSV
    else:
        raise Http404
    saved_as = f"{works.file_stem(source)}-{filename}"
    return download(
        request, content, filename=saved_as, media_type=media_type, source_url=work.url, inline=name == "card"
    )


def page(request: HttpRequest, shelf: Shelf, pk: int, number: int | None) -> HttpResponse:
    publication = shelf.find(pk, number)
    versions = list(shelf.announced().filter(configuration=pk).order_by("-number"))
    game = publication.configuration.game
    context = {
        "publication": publication,
        "versions": [(version, shelf.path(version)) for version in versions],
        "newest": versions[0],
        "newest_path": shelf.path(versions[0]),
        "game": game,
        "game_is_listed": Listing.objects.filter(game=game).exists(),
        "imprint": (imprint := get_imprint("measurements")),
    }
    if publication.is_withdrawn:
        context |= {"title": f"Withdrawn: {game.title}", "description": publication.withdrawal.notice}
        return render(request, "measurements/public/withdrawn.html", context, status=410)
    site = Site(request)
    context |= {
        "title": works.subject(publication.snapshot),
        "snapshot": publication.snapshot,
        "work": works.publication_work(site, publication, imprint.name),
        "stills_at": f"{shelf.path(publication)}stills/",
        "offers": offers(site, publication, shelf),
        "preview": shelf.preview,
    }
    return render(request, "measurements/public/measurement.html", context)


def allowed_still(publication: Publication, run_id: int, frame: int) -> HttpResponseBase:
    """Only the frames that the page shows. A run's other stills are its contributor's."""
    pools = () if publication.is_withdrawn else publication.snapshot.pools
    allowed = {
        (run.id, shown.frame)
        for pool in pools
        for run in pool.runs
        if run.stills_are_public
        for shown in (run.ledge, *run.evidence)
        if shown
    }
    if (run_id, frame) not in allowed:
        raise Http404
    still = get_object_or_404(Still, run=run_id, frame=frame)
    try:
        return FileResponse(still.image.open("rb"), content_type="image/jpeg", filename=f"frame-{frame}.jpg")
    except FileNotFoundError as error:
        raise Http404 from error
