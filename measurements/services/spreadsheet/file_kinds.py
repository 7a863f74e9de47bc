"""Tell a file's kind from its bytes, since its name may be wrong or missing."""

from measurements.services.spreadsheet.table import SheetError

ZIP = b"PK\x03\x04"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
SAVE_AS = "save it as an Excel workbook (.xlsx) or as CSV, and choose that file."


def refuse_other_kinds(data: bytes) -> None:
    """Needs only the start of a file, so that one over the limit is told the more useful thing."""
    if data.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise SheetError("This workbook has a password. Save a copy without one, and choose that file.")
        raise SheetError(f"This is an older Excel file (.xls). Open it, {SAVE_AS}")
    if data.startswith(ZIP):
        if b"application/vnd.oasis.opendocument" in data[:200]:
            raise SheetError(f"This is an OpenDocument file (.ods). Open it, {SAVE_AS}")
        if b"Index/Document.iwa" in data or b".numbers/Index.zip" in data:
            raise SheetError(
                "This is a Numbers file. In Numbers, choose File, Export To, Excel, and choose that file."
            )
        if b"xl/workbook.bin" in data:
            raise SheetError(f"This is a binary Excel file (.xlsb). Open it, {SAVE_AS}")
    if data.startswith(b"%PDF-"):
        raise SheetError(f"This is a PDF. Open the spreadsheet that it was made from, {SAVE_AS}")
    if data.lstrip(b"\xef\xbb\xbf \r\n").lower().startswith((b"<?xml", b"<html", b"<!doctype", b"<table")):
        raise SheetError(f"This is a web page or an XML file. Open it in a spreadsheet, {SAVE_AS}")
