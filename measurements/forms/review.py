from django import forms


class ApproveForm(forms.Form):
    shown = forms.CharField(widget=forms.HiddenInput)
    own_runs = forms.BooleanField(required=False)
    explanation = forms.CharField(required=False)
    note = forms.CharField(
        label="Note to readers",
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 3}),
        help_text="Published with the figures. Optional, unless trials disagree.",
    )


class RejectForm(forms.Form):
    reason = forms.CharField(
        label="Reason for rejecting it",
        max_length=5000,
        widget=forms.Textarea({"rows": 3}),
        help_text="The contributor sees this.",
        error_messages={"required": "Tell the contributor why."},
    )
