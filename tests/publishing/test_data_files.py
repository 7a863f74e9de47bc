import csv
import datetime
import io
import zipfile

import frictionless
import pytest

from publishing.packages import data_package
from publishing.responses import CSV, download
from publishing.tables import Column, Table
from publishing.works import Work

WORK = Work("Jumps", (), "The Site", datetime.date(2026, 9, 3), "https://example.org/é/", version="2")
KINDS = ("string", "integer", "number", "boolean", "date")
TABLE = Table(
    "jumps",
    "Every kind of cell",
    [Column(f"a_{kind}", kind, f"A {kind}") for kind in KINDS],
    [('Céleste, "B";\nside', -3, -0.00001, True, "2026-09-03"), ("x", None, -0.0, None, None)],
)


def cells(table):
    return list(csv.reader(io.StringIO(table.to_csv().decode("utf-8"))))[1:]


def test_cells_are_plain():
    assert cells(TABLE) == [
        ['Céleste, "B";\nside', "-3", "-0.00001", "true", "2026-09-03"],
        ["x", "", "0", "", ""],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+A1", "@SUM(A1)", "  =1", "\t1", "＝1"])
def test_text_is_never_a_formula(text):
    assert cells(Table("t", "T", TABLE.columns[:1], [[text]])) == [[f"'{text}"]]


def test_a_package_is_valid_and_its_checksums_are_checked(tmp_path):
    content = data_package("jumps", WORK, [TABLE], sources=[("A book", "")], notes="Filmed at 240 fps.")
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
    report = frictionless.validate(tmp_path / "datapackage.json")
    assert report.valid, report.flatten(["message"])
    readme = (tmp_path / "README.txt").read_text(encoding="utf-8")
    for part in ("CC BY 4.0", "version 2", "- A book", "Filmed at 240 fps.", "- a_number: A number"):
        assert part in readme
    (tmp_path / "jumps.csv").write_bytes(TABLE.to_csv().replace(b"-3", b"-4"))
    assert frictionless.validate(tmp_path / "datapackage.json").flatten(["type"]) == [["hash-count"]]


def test_a_downloads_headers_hold_any_address(rf):
    source = f"{WORK.url}>\r\nX: 1"
    response = download(rf.get("/"), b"a", filename="é.csv", media_type=CSV, source_url=source)
    assert '<https://example.org/%C3%A9/%3E%0D%0AX:%201>; rel="describedby"' in response["Link"]
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%A9.csv"
