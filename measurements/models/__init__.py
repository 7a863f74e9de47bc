"""Game -> Configuration -> Run -> Trial, the jobs that work on a run, and what editors publish."""

from measurements.models.corrections import Correction
from measurements.models.frames import FrameBlock, FrameTimes
from measurements.models.games import Configuration, Game
from measurements.models.issues import Issue
from measurements.models.jobs import Job
from measurements.models.publications import Publication, ReviewEntry, Withdrawal
from measurements.models.runs import Analysis, DetectedTrial, Run, RunTrace, Still
from measurements.models.uploads import Upload

__all__ = [
    "Analysis",
    "Configuration",
    "Correction",
    "DetectedTrial",
    "FrameBlock",
    "FrameTimes",
    "Game",
    "Issue",
    "Job",
    "Publication",
    "ReviewEntry",
    "Run",
    "RunTrace",
    "Still",
    "Upload",
    "Withdrawal",
]
