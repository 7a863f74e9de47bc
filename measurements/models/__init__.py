"""Game -> Configuration -> Run -> Trial, the jobs that work on a run, and what editors publish."""

from measurements.models.catalogue_log import CatalogueChange
from measurements.models.corrections import Correction
from measurements.models.entries import Entry
from measurements.models.frames import FrameBlock, FrameTimes
from measurements.models.games import Configuration, Game, GameAddress, GameName
from measurements.models.issues import Issue
from measurements.models.jobs import Job
from measurements.models.publications import Publication, ReviewEntry, Withdrawal
from measurements.models.receipts import Receipt
from measurements.models.rig_checks import RigCheck
from measurements.models.runs import Analysis, DetectedTrial, Run, RunTrace, Still
from measurements.models.uploads import Upload

__all__ = [
    "Analysis",
    "CatalogueChange",
    "Configuration",
    "Correction",
    "DetectedTrial",
    "Entry",
    "FrameBlock",
    "FrameTimes",
    "Game",
    "GameAddress",
    "GameName",
    "Issue",
    "Job",
    "Publication",
    "Receipt",
    "ReviewEntry",
    "RigCheck",
    "Run",
    "RunTrace",
    "Still",
    "Upload",
    "Withdrawal",
]
