from typing import Any

from django import forms

from measurements.models import Issue, Run
from measurements.services.issues import has_released


def paragraph(label: str, help_text: str, *, needed: str = "", longest: int = 5000) -> forms.CharField:
    return forms.CharField(
        label=label,
        required=bool(needed),
        max_length=longest,
        widget=forms.Textarea({"rows": 3}),
        help_text=help_text,
        error_messages={"required": needed},
    )


class QueueForm(forms.Form):
    search = forms.CharField(
        required=False, max_length=200, widget=forms.TextInput({"placeholder": "Game or person"})
    )
    state = forms.ChoiceField(
        required=False,
        choices=[
            (Run.State.MEASURED.value, "Waiting"),
            *(choice for choice in Run.State.choices if choice[0] != Run.State.MEASURED),
            ("any", "Any"),
        ],
    )
    protocol = forms.ChoiceField(
        label="Measures", required=False, choices=[("", "Any"), *Run.Protocol.choices]
    )
    marking = forms.ChoiceField(
        label="Marks",
        required=False,
        choices=[
            ("", "Any"),
            ("untouched", "The engine's"),
            ("corrected", "Corrected"),
            ("by_hand", "By hand"),
        ],
    )


class IssueField(forms.ModelChoiceField[Issue]):
    def label_from_instance(self, obj: Issue) -> str:
        return f"Now, as part of {obj}" if obj.is_released else f"With {obj}, under embargo until then"


class ApproveForm(forms.Form):
    shown = forms.CharField(widget=forms.HiddenInput)
    explanation = paragraph("Why the trials disagree", "Published beside the finding.")
    speeds_note = forms.CharField(
        label="If the game has fewer than three speeds (optional)",
        required=False,
        max_length=500,
        help_text="Say so, and the coyote figure counts as complete.",
    )
    note = paragraph("Note to readers (optional)", "Such as what this version corrects.")
    issue = IssueField(Issue.objects.all(), label="Release", required=False, empty_label="Now")
    own_runs = forms.BooleanField(
        label="I am this site's only editor. Approve my own run, and say so in the publication.",
        required=False,
    )


class DecisionForm(forms.Form):
    reason = paragraph("Reason", "The contributor is told this.", needed="Tell the contributor why.")


class WithdrawForm(forms.Form):
    notice = paragraph(
        "Notice", "It stands at the version's address for good.", needed="Tell readers why it is withdrawn."
    )


class IssueForm(forms.Form):
    number = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    title = forms.CharField(label="Title (optional)", max_length=200, required=False)
    release_at = forms.DateTimeField(
        label="Release, in UTC",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text="Leave it empty until it is known. A time in the past releases the issue.",
    )


class IssueChangeForm(IssueForm):
    number = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    lift_embargo = forms.BooleanField(label="Yes, lift the embargo now", required=False)

    def __init__(self, data: Any, *, issue: Issue) -> None:
        super().__init__(
            data, initial={"number": issue.number, "title": issue.title, "release_at": issue.release_at}
        )
        self.fields["number"].disabled = has_released(issue)
