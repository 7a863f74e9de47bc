"""Game -> Configuration -> Run -> Trial, the jobs that work on a run, and what editors publish."""

from measurements.models.games import Configuration, Game
from measurements.models.jobs import Job
from measurements.models.publications import Publication, ReviewEntry
from measurements.models.runs import Analysis, Run, Still, Trial

__all__ = ["Analysis", "Configuration", "Game", "Job", "Publication", "ReviewEntry", "Run", "Still", "Trial"]
