from typing import Any

from django import forms

from accounts.models import User
from measurements.charts.words import CASES
from measurements.models import Configuration, RigCheck, Run
from measurements.services.catalogue import configurations_open_to
from measurements.services.details import LICENCE_NEEDED, NO_CHECK, RunDetails, finds_marks_unasked

PROTOCOLS = [
    ("mixed", "Mixed play: any of the below, in any order. Hangtime sorts the presses"),
    ("jump", "Jump: ten or more of the same jump"),
    ("coyote", "Coyote window: standing jumps, a slow walk off a ledge, then late presses at it"),
    ("buffer", "Jump buffer: jumps with a second press shortly before landing"),
]


def capture_rate_field(*, required: bool, help_text: str) -> forms.FloatField:
    return forms.FloatField(
        label="Capture rate, in frames a second",
        required=required,
        min_value=1,
        max_value=10_000,
        help_text=help_text,
    )


def configuration_shown(run: Run, user: User) -> Configuration:
    return run.configuration if user.is_editor else run.known_configuration


class ConfigurationField(forms.ModelChoiceField[Configuration]):
    def label_from_instance(self, obj: Configuration) -> str:
        return f"{obj.known_title}: {obj.summary}"


class AudienceField(forms.ChoiceField):
    """Private, or the editors under the licence. A ticked box, as older pages sent it, is agreement."""

    def __init__(self) -> None:
        super().__init__(
            label="Who sees these clips",
            choices=[
                ("private", "Only me, until I choose to send them"),
                ("true", "The editors too. The figures may be published under CC BY 4.0, with my name"),
            ],
            initial="private",
            widget=forms.RadioSelect,
            error_messages={"required": LICENCE_NEEDED},
        )

    def to_python(self, value: Any) -> str:
        if value == "private":
            return "private"
        return "true" if forms.BooleanField().to_python(value) else ""


class ClipsInput(forms.FileInput):
    allow_multiple_selected = True


class ClipsField(forms.FileField):
    widget = ClipsInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(each, initial) for each in data or [None]]


class DetailsForm(forms.Form):
    """What is required depends on the setup file, so the service decides that."""

    configuration = ConfigurationField(
        Configuration.objects.none(),
        required=False,
        label="Add to",
        empty_label="A new game or set-up",
        help_text="Clips of one game on one set-up are counted together.",
    )
    game = forms.CharField(max_length=200, required=False, widget=forms.TextInput({"list": "games"}))
    platform = forms.CharField(max_length=100, required=False, help_text="Such as Switch, or Windows PC.")
    game_fps = forms.FloatField(
        label="The game's frame rate",
        required=False,
        initial=60,
        min_value=10,
        max_value=240,
        help_text="If unsure, leave it: Hangtime checks it against the video. 59.94 counts as 60.",
    )
    version = forms.CharField(label="Version (optional)", max_length=100, required=False)
    display = forms.CharField(
        label="Display (optional)",
        max_length=200,
        required=False,
        help_text="Its delay is part of the response.",
    )
    controller = forms.CharField(
        label="Controller (optional)", max_length=200, required=False, help_text="Say if it is wireless."
    )
    settings = forms.CharField(
        label="Settings (optional)", max_length=300, required=False, help_text="Such as V-sync or game mode."
    )
    protocol = forms.ChoiceField(
        label="It measures", choices=PROTOCOLS, initial="mixed", required=False, widget=forms.RadioSelect
    )
    case = forms.ChoiceField(
        label="Direction held for early presses",
        choices=[("", "Not stated"), *CASES.items(), ("other", "Another case")],
        required=False,
        help_text="What you did with the direction pad when you pressed before a landing. "
        "Leave it unless you held a direction.",
    )
    case_name = forms.CharField(
        label="Name of the case", max_length=40, required=False, help_text="Such as “button released”."
    )
    variant = forms.CharField(
        label="Variant (optional)",
        max_length=100,
        required=False,
        widget=forms.TextInput({"list": "variants"}),
        help_text="Leave empty for a standing jump with the button held. "
        "Otherwise “tap”, “running” or another character.",
    )
    capture_fps = capture_rate_field(
        required=False,
        help_text="Only for slow motion that does not record its rate. You will be asked if it is needed.",
    )
    stills_are_public = forms.BooleanField(
        label="Once it is published, readers may see stills as evidence", required=False
    )
    rig_check = forms.TypedChoiceField(
        label="Filmed with a rig that passed",
        coerce=int,
        empty_value=None,
        required=False,
        help_text="Choose a check only if the camera and the way of filming were the same. "
        "Editors and readers see it.",
    )

    def __init__(self, *args: Any, user: User, named: RigCheck | None = None, **options: Any) -> None:
        """`named` is the check that the run has, which may be another person's."""
        super().__init__(*args, **options)
        self.checks = list(
            dict.fromkeys(filter(None, (named, *user.rig_checks.passed().brief().order_by("-pk"))))
        )
        offered = [(check.pk, f"{check}: {check.rig}") for check in self.checks]
        self.fields["rig_check"].choices = [(NO_CHECK, "No check"), *offered]  # type: ignore[attr-defined]
        self.configurations = configurations_open_to(user)
        self.fields["configuration"].queryset = self.configurations  # type: ignore[attr-defined]
        self.runs = Run.objects.visible_to(user)

    def games(self) -> list[str]:
        return list(dict.fromkeys(each.known_title for each in self.configurations))

    def variants(self) -> list[str]:
        used = self.runs.exclude(variant="").values_list("variant", flat=True).distinct()
        return sorted({"tap", "running", *used})

    @staticmethod
    def initial_for(run: Run, user: User) -> dict[str, object]:
        configuration = configuration_shown(run, user)
        named = run.case and run.case not in CASES
        words = ("platform", "game_fps", "version", "display", "controller", "settings")
        return {name: getattr(configuration, name) for name in words} | {
            "configuration": configuration,
            "game": configuration.known_title,
            "protocol": run.protocol,
            "case": "other" if named else run.case,
            "case_name": run.case.replace("_", " ") if named else "",
            "variant": run.variant,
            "capture_fps": run.capture_fps,
            "stills_are_public": run.stills_are_public,
            "rig_check": run.rig_check_id,
        }

    def values(self) -> dict[str, Any]:
        """Under the names that the API uses."""
        data = {name: self.cleaned_data[name] for name in DetailsForm.base_fields}
        named = data.pop("case_name")
        return data | {"case": named if data["case"] == "other" else data["case"]}

    def details(self) -> RunDetails:
        return RunDetails.from_fields(self.values())


class NewRunForm(DetailsForm):
    find_marks = forms.ChoiceField(
        label="The screen, the button and the character",
        choices=[("true", "Find the marks and measure"), ("false", "Let me mark them first")],
        initial="true",
        required=False,
        widget=forms.RadioSelect,
        help_text="You can see the marks that Hangtime found, and move them afterwards.",
    )
    setup = forms.FileField(
        label="Setup file (optional)",
        required=False,
        allow_empty_file=True,
        help_text="Marks as JSON. If Hangtime is to find the marks, any may be left out.",
    )
    agree_to_licence = AudienceField()

    def values(self) -> dict[str, Any]:
        data = self.cleaned_data
        unasked = finds_marks_unasked(data, has_setup=data["setup"] is not None)
        return super().values() | {
            "find_marks": data["find_marks"] == "true" if data["find_marks"] else unasked,
            "is_private": data["agree_to_licence"] == "private",
        }


class UploadForm(NewRunForm):
    # An empty file gets the engine's refusal on the run's page, like any other that is not a video.
    video = ClipsField(
        label="Clips",
        allow_empty_file=True,
        help_text="The camera's own files, filmed at 240 fps with the screen and the button in shot.",
    )


class FileAnnouncement(forms.Form):
    """A page's script describes the video first, and then sends it in pieces."""

    length = forms.IntegerField(min_value=0)
    file_name = forms.CharField(required=False)
    fingerprint = forms.CharField(max_length=100)
    sha256 = forms.RegexField(r"^[0-9a-f]{64}$", required=False)
    can_hash = forms.BooleanField(required=False)


class AnnouncementForm(NewRunForm, FileAnnouncement):
    pass
