from django import forms

from measurements.workbench.forms.details import FileAnnouncement, capture_rate_field


class RigForm(forms.Form):
    camera = forms.CharField(max_length=200, help_text="Such as iPhone 13, slow motion at 1080p.")
    display = forms.CharField(
        label="Screen", max_length=200, help_text="Such as Dell U2720Q, or MacBook Air."
    )
    controller = forms.CharField(
        label="Controller or keyboard", max_length=200, help_text="Say if it is wireless."
    )
    may_export = forms.BooleanField(
        label="Editors may download this clip and share it as a test case, under CC BY 4.0 with my name",
        required=False,
        help_text="Optional. Real footage with known answers is what Hangtime most needs. They would get the "
        "file as your camera saved it, with its sound and any location.",
    )


class CheckClipForm(RigForm):
    video = forms.FileField(
        label="Clip", help_text="The camera’s own file, of this attempt from start to end."
    )
    capture_fps = capture_rate_field(
        required=False,
        help_text="Only for slow motion that does not record its rate. You will be asked if it is needed.",
    )


class CheckAnnouncementForm(CheckClipForm, FileAnnouncement):
    video = None  # type: ignore[assignment]
