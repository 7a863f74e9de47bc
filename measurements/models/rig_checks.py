from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Count, Sum
from django.urls import reverse
from django.utils import timezone

from measurements.engine import serial
from measurements.models.runs import Run
from measurements.rig_check.log import AttemptLog
from measurements.rig_check.result import OF_THE_RIG, CheckResult
from measurements.rig_check.rules import DrawnRules

RIG_PARTS = ("camera", "display", "controller")


class RigCheckQuerySet(models.QuerySet["RigCheck"]):
    def judged(self) -> "RigCheckQuerySet":
        """Those that have said something of a rig."""
        return self.filter(verdict__in=OF_THE_RIG)

    def passed(self) -> "RigCheckQuerySet":
        return self.filter(verdict=RigCheck.Verdict.PASSED)

    def brief(self) -> "RigCheckQuerySet":
        return self.defer("log_data", "result_data")

    def tally(self) -> dict[str, int]:
        """Of real checks, each as it was first judged: a second try at the marks knows the answers."""
        return (
            self.judged()
            .filter(is_scripted=False, is_struck_out=False)
            .aggregate(
                checks=Count("pk"),
                rigs=Count("rig_key", distinct=True),
                **{grade: Sum(f"first_{grade}", default=0) for grade in ("right", "withheld", "wrong")},
            )
        )


class RigCheck(models.Model):
    """One attempt at the check's game, and what a clip of it showed of a rig."""

    class Verdict(models.TextChoices):
        WAITING = "waiting", "Not judged yet"
        PASSED = "passed", "Passed"
        UNSETTLED = "unsettled", "Nothing wrong, but not settled"
        FAILED = "failed", "Failed"
        OTHER_CLIP = "other_clip", "A clip of something else"
        EXTRA_PLAY = "extra_play", "The clip holds other play too"
        PART_ONLY = "part_only", "The clip holds only part of it"
        FEW_PRESSES = "few_presses", "Too few presses in the clip"
        STUTTERED = "stuttered", "The browser dropped frames"
        TOUCHED = "touched", "Practice, by touch"

    contributor = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="rig_checks"
    )
    created_at = models.DateTimeField(default=timezone.now)
    draw = models.UUIDField(unique=True, help_text="Of its rules, so that a log that is sent twice is one.")
    rules_data = models.JSONField()
    log_data = models.JSONField(null=True, blank=True, help_text="Null once the account is deleted.")
    is_scripted = models.BooleanField(help_text="A program played it.")
    is_struck_out = models.BooleanField(
        default=False, help_text="An editor says that no real camera filmed it."
    )

    clip = models.OneToOneField(Run, null=True, blank=True, on_delete=models.SET_NULL, related_name="clip_of")
    sha256 = models.CharField("SHA-256", max_length=64, blank=True, help_text="Of a clip that showed it.")
    footage = models.CharField(max_length=64, blank=True, help_text="Both outlive that clip.")
    camera = models.CharField(max_length=200, blank=True)
    display = models.CharField(max_length=200, blank=True)
    controller = models.CharField(max_length=200, blank=True)
    rig_key = models.CharField(max_length=64, blank=True, help_text="The same for one person's one rig.")
    export_agreed_at = models.DateTimeField(null=True, blank=True)

    verdict = models.CharField(max_length=20, choices=Verdict.choices, default=Verdict.WAITING)
    result_data = models.JSONField(null=True, blank=True)
    later_verdict = models.CharField(
        max_length=20,
        choices=Verdict.choices,
        blank=True,
        help_text="Of the last measuring since it was judged.",
    )
    first_right = models.PositiveSmallIntegerField(null=True, blank=True)
    first_withheld = models.PositiveSmallIntegerField(null=True, blank=True)
    first_wrong = models.PositiveSmallIntegerField(null=True, blank=True)

    objects = RigCheckQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Check {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("rig-check", args=[self.pk])

    @cached_property
    def rules(self) -> DrawnRules:
        return serial.load(DrawnRules, self.rules_data)

    @cached_property
    def log(self) -> AttemptLog:
        return serial.load(AttemptLog, self.log_data)

    @property
    def result(self) -> CheckResult | None:
        return serial.load(CheckResult, self.result_data) if self.result_data else None

    @property
    def rig(self) -> str:
        return ", ".join(filter(None, (getattr(self, part) for part in RIG_PARTS)))

    @property
    def is_simulated(self) -> bool:
        return self.is_scripted or self.is_struck_out

    @property
    def is_judged(self) -> bool:
        """Whether it has said something of the rig. From then on its verdict is always one that does."""
        return self.verdict in OF_THE_RIG

    @property
    def takes_a_clip(self) -> bool:
        """Another clip may replace one that said nothing of the rig."""
        if self.is_judged or self.verdict in (self.Verdict.STUTTERED, self.Verdict.TOUCHED):
            return False
        return not (self.clip and self.clip.is_working)

    @property
    def can_be_exported(self) -> bool:
        """A clip that the engine refused can be too: those are the cases that it most needs."""
        if not (self.export_agreed_at and self.clip and self.clip.video and self.clip.probe_data):
            return False
        is_refused = self.clip.state == Run.State.REFUSED and self.clip.probe_data["usable"]
        return self.is_judged or self.verdict == self.Verdict.FEW_PRESSES or bool(is_refused)
