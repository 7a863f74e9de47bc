from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.access import editor_required
from loops import services
from loops.forms.editor import PageEditor
from loops.forms.parts import SectionForm
from loops.models import Page, Section
from loops.pages import has_loop
from loops.readiness import obstacles
from loops.views.finders import page_editions
from publishing.addresses import absolute_url


@editor_required
def overview(request: HttpRequest) -> HttpResponse:
    context = {
        "pages": Page.objects.select_related("section").order_by("-pk"),
        "sections": Section.objects.all(),
        "kinds": Page.Kind.choices,
    }
    return render(request, "loops/editing/overview.html", context)


@editor_required
def new_page(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in Page.Kind.values:
        raise Http404
    page = Page(kind=kind, section=Section.objects.first())
    if kind != Page.Kind.PICTURES:
        page.card_source, page.card_year = "A model of a bouncing ball", str(timezone.localdate().year)
    return _edit(request, page)


@editor_required
def edit_page(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, get_object_or_404(Page, pk=pk))


@editor_required
@require_POST
def withdraw_page(request: HttpRequest, pk: int) -> HttpResponse:
    services.withdraw_page(page=get_object_or_404(Page, pk=pk))
    messages.success(request, "The page is withdrawn. Its address now shows a notice.")
    return redirect("loops:edit", pk)


@editor_required
@require_POST
def delete_draft(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        services.delete_draft(page=get_object_or_404(Page, pk=pk))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("loops:edit", pk)
    messages.success(request, "The draft is deleted.")
    return redirect("loops:overview")


@editor_required
def edit_section(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    section = None if pk is None else get_object_or_404(Section, pk=pk)
    form = SectionForm(request.POST if request.method == "POST" else None, instance=section)
    if form.is_valid():
        services.save_section(section=form.instance)
        messages.success(request, "The section is saved.")
        return redirect("loops:overview")
    return render(request, "loops/editing/section.html", {"form": form})


def _edit(request: HttpRequest, page: Page) -> HttpResponse:
    origin = absolute_url(request, "")
    stored = Page.objects.filter(pk=page.pk).first()  # the forms write what was typed onto `page`
    refusals: list[str] = []
    if request.method != "POST":
        editor = PageEditor(page)
    elif (editor := PageEditor(page, request.POST, request.FILES)).is_valid():
        page, contents = editor.edited()
        try:
            services.save_page(page=page, contents=contents, origin=origin)
        except ValidationError as error:
            refusals = error.messages
        else:
            return _after_saving(request, page, origin)
    else:
        refusals = ["Nothing was saved. The fields marked below say why."]
    if refusals and request.FILES:
        refusals.append("A browser does not keep chosen files, so choose them again.")
    context = {
        "editor": editor,
        "stored": stored,
        "kind": page.get_kind_display(),
        "refusals": refusals,
        "obstacles": obstacles(stored, origin=origin) if stored else [],
        "exhibit": page_editions(request, [stored])[0].exhibit if stored and has_loop(stored) else None,
    }
    return render(request, "loops/editing/page.html", context)


def _after_saving(request: HttpRequest, page: Page, origin: str) -> HttpResponse:
    action = request.POST.get("action")
    if action == "publish":
        try:
            services.publish_page(page=page, origin=origin)
        except ValidationError:
            messages.error(request, "The draft is saved, but it cannot be published yet.")
            return redirect("loops:edit", page.pk)
        messages.success(request, "The page is published.")
        return redirect(page)
    if action == "preview" and has_loop(page):
        return redirect(page)
    messages.success(request, "The page is saved.")
    return redirect("loops:edit", page.pk)
