"""The back catalogue. Its fields are a spreadsheet's cells, so one reader serves the form and the file."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms

from measurements.models import Entry
from measurements.services.spreadsheet.columns import COLUMNS, FIGURES, heading_of
from measurements.services.spreadsheet.sheet import MAX_SHEET_BYTES, Sheet, SheetError, read_sheet
from measurements.workbench.forms.review import paragraph

ENCODINGS = {
    "": "Work it out",
    "utf-8": "UTF-8",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB)",
    "cp949": "Korean",
}


def cell(label: str, help_text: str = "", *, required: bool = False, **attributes: str) -> forms.CharField:
    widget = forms.TextInput(attributes)
    return forms.CharField(
        label=label, required=required, max_length=1000, help_text=help_text, widget=widget
    )


def how_counted(label: str, help_text: str) -> forms.ChoiceField:
    choices = [("", "Choose"), *Entry.Counted.choices]
    return forms.ChoiceField(label=label, required=False, choices=choices, help_text=help_text)


class EntryForm(forms.Form):
    game = cell("Game", required=True)
    platform = cell("Platform", required=True)
    frame_rate = cell("Frame rate", required=True, inputmode="decimal")
    issue = cell("Issue", "Its number.", inputmode="numeric")
    date = cell("Date", "Needed for an issue that is new to this site.", type="date")
    source = cell("Source", "Such as the page.")
    counted = how_counted(
        "How they were counted", "A hand count includes the delay of the game and the display."
    )
    explanation = paragraph("Explanation", "Needed if trials disagree.")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for column in COLUMNS:
            self.fields.setdefault(column, cell(heading_of(column)))

    def groups(self) -> dict[str, list[forms.BoundField]]:
        names = {
            "The game": [
                "game",
                "platform",
                "frame_rate",
                "version",
                "display",
                "controller",
                "settings",
                "variant",
            ],
            "The jump": [column for column in FIGURES if not column.startswith(("coyote", "buffer"))],
            "The windows": [
                *(column for column in FIGURES if column.startswith(("coyote", "buffer"))),
                "counted",
            ],
            "Where it appeared": ["issue", "date", "source"],
        }
        return {title: [self[name] for name in group] for title, group in names.items()}

    def sheet(self) -> Sheet:
        return Sheet({1: self.cleaned_data})


class ImportForm(forms.Form):
    """The file comes back from the preview in `kept`, so that it need not be chosen again."""

    file = forms.FileField(label="Excel or CSV file", required=False, allow_empty_file=True)
    kept = forms.CharField(required=False)
    counted = how_counted("How its windows were counted", "A column headed Counted overrides this for a row.")
    day_first = forms.NullBooleanField(
        label="Dates such as 01/02/2019",
        required=False,
        widget=forms.Select(choices=[("", "Work it out"), ("true", "Day first"), ("false", "Month first")]),
    )
    encoding = forms.ChoiceField(choices=list(ENCODINGS.items()), required=False)

    content = ""
    sheet: Sheet | None = None

    def clean(self) -> None:
        file = self.cleaned_data.get("file")
        try:
            data = (
                file.read(MAX_SHEET_BYTES + 1)
                if file is not None
                else b64decode(self.cleaned_data.get("kept", ""))
            )
        except ValueError:
            data = b""
        if not data:
            raise forms.ValidationError({"file": "Choose a file that is not empty."})
        self.content = b64encode(data).decode() if len(data) <= MAX_SHEET_BYTES else ""
        try:
            self.sheet = read_sheet(data, self.cleaned_data.get("encoding", ""))
        except SheetError as error:
            raise forms.ValidationError({"file": str(error)}) from error
