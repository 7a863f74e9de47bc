"""A configuration's page and its files, at the address of one version or of the latest."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from measurements.charts.cards import card
from measurements.models import Publication, Still
from measurements.public import works
from measurements.public.embeds import offers
from measurements.public.lookup import Lookup
from measurements.public.models import Listing
from measurements.public.row_builder import SiteUrls
from measurements.public.views.shared import public_view
from publishing.imprints import get_imprint
from publishing.responses import CSV, ZIP, download, reference_download


@public_view
def publication_page(request: HttpRequest, pk: int, number: int | None = None) -> HttpResponse:
    return page(request, Lookup(), pk, number)


@public_view
def still(request: HttpRequest, pk: int, number: int, run_id: int, frame: int) -> HttpResponseBase:
    return allowed_still(Lookup().find(pk, number), run_id, frame)


@public_view
def file(request: HttpRequest, pk: int, name: str, extension: str, number: int | None = None) -> HttpResponse:
    publication = Lookup().find(pk, number)
    if publication.is_withdrawn:
        return page(request, Lookup(), pk, number)
    site, imprint = SiteUrls(request), get_imprint("measurements").name
    builder, work = site.for_files(publication), works.publication_work(site, publication, imprint)
    filename = f"{name}.{extension}"
    if name == "citation":
        return reference_download(request, work, extension)
    if filename == works.PACKAGE:
        content, media_type = works.publication_package(builder, work), ZIP
    elif filename == "card.png":
        content, media_type = (
            card(publication.snapshot, f"{imprint}, version {publication.number}"),
            "image/png",
        )
    elif name in works.table_names(builder.has_motion) and extension == "csv":
        content, media_type = works.table(name, [builder], builder.has_motion).to_csv(), CSV
    else:
        raise Http404
    saved_as = f"{works.file_stem(builder)}-{filename}"
    return download(
        request, content, filename=saved_as, media_type=media_type, source_url=work.url, inline=name == "card"
    )


def page(request: HttpRequest, lookup: Lookup, pk: int, number: int | None) -> HttpResponse:
    publication = lookup.find(pk, number)
    history = list(lookup.announced().filter(configuration=pk).order_by("-number"))
    game = publication.configuration.game
    context = {
        "publication": publication,
        "history": [(each, lookup.path(each)) for each in history],
        "newest": history[0],
        "newest_path": lookup.path(history[0]),
        "game": game,
        "game_is_listed": Listing.objects.filter(game=game).exists(),
        "imprint": (imprint := get_imprint("measurements")),
    }
    if publication.is_withdrawn:
        context |= {"title": f"Withdrawn: {game.title}", "description": publication.withdrawal.notice}
        return render(request, "measurements/public/withdrawn.html", context, status=410)
    site = SiteUrls(request)
    context |= {
        "title": works.subject(publication.snapshot),
        "snapshot": publication.snapshot,
        "work": works.publication_work(site, publication, imprint.name),
        "stills_at": f"{lookup.path(publication)}stills/",
        "offers": offers(site, publication, lookup),
        "preview": lookup.preview,
    }
    return render(request, "measurements/public/publication.html", context)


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
