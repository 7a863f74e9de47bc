import uuid

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from measurements.engine import serial
from measurements.engine.setup import Marks, Setup
from measurements.engine.video.report import Probe
from measurements.models.games import Configuration


def capture_name(run: "Run", uploaded_name: str) -> str:
    # The uploaded name never reaches the disk or the decoder.
    return f"captures/{uuid.uuid4().hex}"


def still_name(still: "Still", uploaded_name: str) -> str:
    return f"stills/{uuid.uuid4().hex}.jpg"


NEXT_STEPS = {
    "probing": "Hangtime is reading the file.",
    "needs_rate": "Say how fast it was filmed.",
    "needs_marks": "Mark the screen, the button and the character.",
    "measuring": "Hangtime is measuring it.",
    "by_hand": "Mark each trial, then send it to the editors.",
    "measured": "It is waiting for an editor.",
    "changes": "Make the changes, then send it back to the editors.",
    "cancelled": "Start it again, or delete it.",
    "refused": "It cannot be measured as it is. Put that right, or film it again.",
    "failed": "The analysis failed. Try again.",
    "approved": "An editor has approved it.",
    "rejected": "An editor has rejected it.",
}
PRIVATE_STEP = "Only you can see it. Send it to the editors when you want it published."


class RunQuerySet(models.QuerySet["Run"]):
    def visible_to(self, user: User | AnonymousUser, *, with_checks: bool = False) -> "RunQuerySet":
        """A rig check's clip is no run of a game, so only the pages that help to measure it ask for it."""
        if not isinstance(user, User):
            return self.none()
        runs = self.select_related("configuration__game", "contributor")
        runs = runs if with_checks else runs.filter(is_check=False)
        own = models.Q(contributor=user)
        return runs.filter(own | models.Q(is_private=False) if user.is_editor else own)


class Run(models.Model):
    """One capture."""

    class Protocol(models.TextChoices):
        MIXED = "mixed", "Mixed play"
        JUMP = "jump", "Jump"
        COYOTE = "coyote", "Coyote window"
        BUFFER = "buffer", "Jump buffer"

    class State(models.TextChoices):
        PROBING = "probing", "Reading the file"
        NEEDS_RATE = "needs_rate", "Needs its capture rate"
        NEEDS_MARKS = "needs_marks", "Needs marks"
        MEASURING = "measuring", "Measuring"
        BY_HAND = "by_hand", "Being marked by hand"
        MEASURED = "measured", "Waiting for an editor"
        CHANGES = "changes", "Changes requested"
        CANCELLED = "cancelled", "Cancelled"
        REFUSED = "refused", "Cannot be measured"
        FAILED = "failed", "Failed"
        APPROVED = "approved", "Approved"
        REJECTED = "rejected", "Rejected"

    configuration = models.ForeignKey(Configuration, on_delete=models.PROTECT, related_name="runs")
    stand_in = models.ForeignKey(
        Configuration,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="What its contributor is shown until the configuration is public.",
    )
    contributor = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="runs"
    )
    former_contributor = models.CharField(
        max_length=150, blank=True, editable=False, help_text="Their name, once their account is deleted."
    )
    is_private = models.BooleanField(default=False, help_text="Not sent yet: no editor knows of it.")
    is_check = models.BooleanField(default=False, db_default=False, help_text="The clip of a rig check.")
    rig_check = models.ForeignKey(
        "RigCheck",
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="runs",
        help_text="The check that its rig passed.",
    )
    protocol = models.CharField(max_length=10, choices=Protocol.choices)
    case = models.CharField(max_length=40, blank=True)
    variant = models.CharField(max_length=100, blank=True, help_text="Empty for a held, standing jump.")
    stills_are_public = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    licence_agreed_at = models.DateTimeField(
        null=True, blank=True, help_text="When its contributor agreed to CC BY 4.0."
    )

    video = models.FileField(upload_to=capture_name, blank=True)
    file_name = models.CharField(max_length=255, blank=True)
    size = models.PositiveBigIntegerField(default=0)
    sha256 = models.CharField("SHA-256", max_length=64, db_index=True)
    footage = models.CharField(  # noqa: DJ001
        max_length=64,
        null=True,
        blank=True,
        help_text="A hash of the pictures alone. Null until it is read, and empty if they cannot be.",
    )
    capture_fps = models.FloatField(
        "stated capture rate",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
    )
    probe_data = models.JSONField(null=True, blank=True)
    proposal_data = models.JSONField(null=True, blank=True)
    setup_data = models.JSONField(null=True, blank=True)
    find_marks = models.BooleanField(
        default=False,
        help_text="Hangtime looks for the marks that are not given, or found those of the setup.",
    )
    given_marks = models.JSONField(null=True, blank=True, help_text="The part of a setup to search from.")

    state = models.CharField(max_length=20, choices=State.choices, default=State.PROBING, db_index=True)
    is_sent_back = models.BooleanField(
        default=False, help_text="An editor asked for changes, and it has not been sent again."
    )
    refusal_cause = models.CharField(max_length=20, blank=True)
    message = models.TextField(blank=True, help_text="Why it was refused, failed or was rejected.")

    objects = RunQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(is_check=False) | models.Q(is_private=True), name="a_check_is_never_sent"
            )
        ]

    def __str__(self) -> str:
        return "Your clip" if self.is_check else f"Run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    def get_game_url(self) -> str:
        """Its contributor's page for the whole game."""
        return reverse("own-game", args=[self.pk])

    def get_state_display(self) -> str:  # type: ignore[no-redef]
        return "Measured, not sent" if self.is_held_back else self.State(self.state).label

    @property
    def is_held_back(self) -> bool:
        """It would be waiting for an editor, were it not private."""
        return self.is_private and self.state == self.State.MEASURED

    @property
    def is_settled(self) -> bool:
        """The clip of a check that passed. Runs may name that check, so it is not measured again."""
        return self.is_check and self.clip_of.verdict == "passed"

    @property
    def can_be_deleted(self) -> bool:
        """The review log is kept for good, and with it any run that it names."""
        return not (self.is_reviewed or self.review_log.exists())

    @property
    def credit(self) -> str:
        return str(self.contributor or self.former_contributor)

    @property
    def known_configuration(self) -> Configuration:
        """As its contributor may know it."""
        return self.stand_in if self.stand_in and not self.configuration.is_announced else self.configuration

    @property
    def probe(self) -> Probe | None:
        return serial.load(Probe, self.probe_data) if self.probe_data else None

    @property
    def frames(self) -> int:
        return int(self.probe_data["frames"]) if self.probe_data else 0

    @property
    def setup(self) -> Setup | None:
        """The stored marks under the run's present details, which may have been corrected since."""
        return serial.load(Setup, self.setup_data | self._details) if self.setup_data else None

    @property
    def marks_to_complete(self) -> Marks | None:
        """What a search for the marks starts from. None unless one is asked for and has yet to succeed."""
        if self.setup_data or not self.find_marks:
            return None
        return serial.load(Marks, (self.given_marks or {}) | self._details)

    @property
    def _details(self) -> dict[str, object]:
        return {
            "protocol": self.protocol,
            "case": self.case or None,
            "game_fps": self.configuration.game_fps,
            "capture_fps": self.capture_fps,
            "variant": self.variant or None,
        }

    @property
    def trial_kinds(self) -> tuple[str, ...]:
        """Those that a person may add. Every protocol needs jumps, to time the delay."""
        if self.protocol == self.Protocol.MIXED:
            return ("jump", "coyote", "buffer")
        return tuple(dict.fromkeys(("jump", self.protocol)))

    @property
    def takes_case(self) -> bool:
        return "buffer" in self.trial_kinds

    @property
    def next_step(self) -> str:
        if self.state == self.State.CANCELLED and not self.can_be_deleted:
            return "Start it again."
        return PRIVATE_STEP if self.is_held_back else NEXT_STEPS[self.state]

    @property
    def is_stopped(self) -> bool:
        return self.state in (self.State.REFUSED, self.State.FAILED, self.State.CANCELLED)

    @property
    def is_working(self) -> bool:
        return self.state in (self.State.PROBING, self.State.MEASURING)

    @property
    def is_reviewed(self) -> bool:
        return self.state in (self.State.APPROVED, self.State.REJECTED)

    @property
    def has_trials(self) -> bool:
        return self.is_reviewed or self.state in (self.State.BY_HAND, self.State.MEASURED, self.State.CHANGES)

    @property
    def needs_flips_confirmed(self) -> bool:
        """A trial counts only if the direction flipped in time, which the picture does not always show."""
        return self.case == "changing"


class Still(models.Model):
    """A capture frame as a player shows it, left by a worker for the pages."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="stills")
    frame = models.PositiveIntegerField()
    image = models.FileField(upload_to=still_name)

    class Meta:
        ordering = ["frame"]
        constraints = [models.UniqueConstraint(fields=["run", "frame"], name="one_still_a_frame")]

    def __str__(self) -> str:
        return f"Frame {self.frame} of run {self.run_id}"

    def get_absolute_url(self) -> str:
        return reverse("still", args=[self.run_id, self.frame])


class Analysis(models.Model):
    """What the engine saw in a run. Apart from the run because the observation is large."""

    run = models.OneToOneField(Run, on_delete=models.CASCADE, related_name="analysis")
    engine_version = models.CharField(max_length=20)
    by_hand = models.BooleanField(
        default=False, help_text="Nothing was observed: every trial is a correction."
    )
    observation = models.JSONField(blank=True)
    reading = models.JSONField(help_text="Without its trials, which are rows.")
    capture_fps = models.FloatField()
    frames = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Analysis of run {self.run_id}"


class RunTrace(models.Model):
    """What each stage of the engine saw when the run was last measured, or refused in the attempt."""

    run = models.OneToOneField(Run, on_delete=models.CASCADE, related_name="trace")
    trace = models.JSONField(help_text="Without what the analysis's observation repeats.")
    pictures = models.JSONField(help_text="The marked frame, and close-ups at each event.")
    tried = models.JSONField(default=list, blank=True, help_text="The marks that a failed search tried.")
    tried_picture = models.BinaryField(default=b"", help_text="Those marks on a frame, as a JPEG.")

    def __str__(self) -> str:
        return f"Trace of run {self.run_id}"


class DetectedTrial(models.Model):
    """A trial as the engine read it, before any correction."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="trials")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    data = models.JSONField(help_text="The engine's own values.")
    flip_confirmed = models.BooleanField(default=False)
    flip_denied = models.BooleanField(default=False, help_text="The engine saw a flip, and a person did not.")

    class Meta:
        db_table = "measurements_trial"
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_trial_a_number")]

    def __str__(self) -> str:
        return f"Trial {self.number} of run {self.run_id}"
