from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from accounts.access import editor_required
from loops.views import editing, files, finders, jumps, reading
from publishing.views import edit_imprints


class _Filename(StringConverter):
    regex = r"[a-z0-9-]+\.[a-z0-9]+"


register_converter(_Filename, "loop_file")


def _beneath(prefix: str, name: str, find: finders.Finder) -> list[URLPattern]:
    """The downloads and prints that every loop has."""
    given = {"find": find}
    return [
        path(f"{prefix}print/", files.toys, given, name=f"{name}-print"),
        path(f"{prefix}print/<slug:sheet>.svg", files.toy, given, name=f"{name}-toy"),
        path(f"{prefix}<loop_file:filename>", files.file, given, name=f"{name}-file"),
    ]


_JUMP = "jumps/<int:configuration>/v<int:version>/<int:position>/"
_editing = [
    path("", editing.overview, name="overview"),
    path("imprints/", editor_required(edit_imprints), name="imprints"),
    path("new/<slug:kind>/", editing.new_page, name="new"),
    path("sections/new/", editing.edit_section, name="new-section"),
    path("sections/<int:pk>/", editing.edit_section, name="edit-section"),
    path("<int:pk>/", editing.edit_page, name="edit"),
    path("<int:pk>/withdraw/", editing.withdraw_page, name="withdraw"),
    path("<int:pk>/delete/", editing.delete_draft, name="delete"),
]
_loops: list[URLPattern | URLResolver] = [
    path("", reading.index, name="index"),
    path("edit/", include(_editing)),
    path("sections/<slug:section_slug>/", reading.section, name="section"),
    path("make/", reading.make, name="make"),
    *_beneath("make/", "make", finders.find_made),
    path("jumps/", jumps.index, name="jumps"),
    path(_JUMP, jumps.jump, name="jump"),
    *_beneath(_JUMP, "jump", finders.find_jump),
    path("<slug:page_slug>/", reading.page, name="page"),
    path("<slug:page_slug>/pictures/<loop_file:filename>", files.picture, name="picture"),
    *_beneath("<slug:page_slug>/", "page", finders.find_page),
]

app_name = "loops"
urlpatterns = [path("animation-loops/", include(_loops))]
