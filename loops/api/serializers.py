"""Loops of every kind have one shape in the API."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from loops.editions import Edition
from loops.exports.files import files
from publishing.addresses import absolute_url
from publishing.citations import citations
from publishing.references import bibtex, csl_item, ris
from publishing.works import Work


class LoopCreditSerializer(s.Serializer[Any]):
    title = s.CharField()
    author = s.CharField()
    source_url = s.URLField()
    licence = s.CharField(source="licence.id", help_text="An SPDX identifier.")
    modified = s.CharField()
    public_domain_reason = s.CharField()
    generated = s.BooleanField()
    text = s.CharField(help_text="The whole credit on one line.")


class SeamFaultSerializer(s.Serializer[Any]):
    kind = s.CharField(help_text="`stall` or `jolt`.")
    frames = s.ListField(child=s.IntegerField())
    message = s.CharField()


class LoopSerializer(s.Serializer[Edition]):
    id = s.CharField(source="exhibit.name")
    page = s.URLField(source="work.url")
    title = s.CharField(source="work.title")
    summary = s.CharField(source="work.summary")
    authors = s.ListField(source="work.creators", child=s.CharField())
    imprint = s.CharField(source="work.site")
    published = s.DateField(source="work.published")
    licence = s.CharField(source="work.licence.id", help_text="Of the text and data. Pictures have `credit`.")
    frame_count = s.SerializerMethodField()
    fps = s.FloatField(source="exhibit.loop.fps")
    duration_s = s.FloatField(source="exhibit.loop.seconds")
    frame_card = s.SerializerMethodField()
    credit = LoopCreditSerializer(source="exhibit.credit")
    seam = SeamFaultSerializer(
        source="exhibit.seam", many=True, allow_null=True, help_text="Null if unchecked."
    )
    downloads = s.SerializerMethodField(help_text="Each file's address, by its name.")

    def get_frame_count(self, edition: Edition) -> int:
        return len(edition.exhibit.loop.frames)

    def get_frame_card(self, edition: Edition) -> dict[str, str]:
        return dict(edition.frame_card)

    def get_downloads(self, edition: Edition) -> dict[str, str]:
        return {name: absolute_url(self.context["request"], edition.url_of(name)) for name in files(edition)}


class LoopColumnSerializer(s.Serializer[Any]):
    name = s.CharField()
    type = s.CharField()
    description = s.CharField()


class LoopFramesSerializer(s.Serializer[Edition]):
    columns = s.SerializerMethodField()
    frames = s.SerializerMethodField(help_text="The rows of the loop's CSV, keyed by column.")
    pictures = s.SerializerMethodField(help_text="For a picture sequence, the address of each frame.")

    @extend_schema_field(LoopColumnSerializer(many=True))
    def get_columns(self, edition: Edition) -> Any:
        return LoopColumnSerializer(edition.exhibit.tables[0].columns, many=True).data

    def get_frames(self, edition: Edition) -> list[dict[str, Any]]:
        table = edition.exhibit.tables[0]
        return [{c.name: cell for c, cell in zip(table.columns, row, strict=True)} for row in table.rows]

    def get_pictures(self, edition: Edition) -> list[str]:
        return [absolute_url(self.context["request"], url) for url in edition.exhibit.loop.picture_urls]


class LoopCitationSerializer(s.Serializer[Any]):
    """Accessed today."""

    plain = s.CharField()
    mla = s.CharField()
    apa = s.CharField()
    chicago = s.CharField()
    bibtex = s.CharField()
    ris = s.CharField()
    csl = s.DictField()

    def to_representation(self, instance: Work) -> dict[str, Any]:
        given = (instance, timezone.localdate())
        written = {citation.style: citation.text for citation in citations(*given)}
        return {**written, "bibtex": bibtex(*given), "ris": ris(*given), "csl": csl_item(*given)}
