"""Say what a capture is of: its configuration, protocol, case and variant."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError

from accounts.names import clean_name, fold
from measurements.engine.refusal import Refusal
from measurements.engine.setup import STANDARD_CASES, Marks, Setup
from measurements.engine.setup.fields import plain_name
from measurements.models import Configuration, Run
from measurements.services.catalogue import (
    Conditions,
    describe_configuration,
    find_or_add_configuration,
    variant_in,
)

LICENCE_NEEDED = "Figures are published under CC BY 4.0, so a run needs your agreement to that."
NOMINAL_RATE_TOLERANCE = 0.01  # 60 may be 59.94
USUAL_GAME_FPS = 60  # where a search for the marks starts, if it is given no rate


@dataclass(frozen=True)
class RunDetails:
    """Either `configuration`, or `game` and `conditions` to find or add one. A setup may fill the rest."""

    configuration: Configuration | None = None
    game: str = ""
    conditions: Conditions | None = None
    game_fps: float | None = None
    protocol: str = ""
    case: str = ""
    variant: str = ""
    capture_fps: float | None = None
    stills_are_public: bool = False
    find_marks: bool = False  # on upload only

    @classmethod
    def from_fields(cls, data: Mapping[str, Any]) -> "RunDetails":
        """From the flat fields that the upload page and the upload route share."""
        conditions = Conditions(**{field.name: data.get(field.name, "") for field in fields(Conditions)})
        return cls(
            conditions=conditions,
            **{field.name: data[field.name] for field in fields(cls) if field.name in data},
        )


def set_details(run: Run, details: RunDetails, setup: Marks | None = None, *, keep: bool = True) -> None:
    """Set the details of `run`, without saving it. Unless `keep`, no game or configuration is added."""
    given = setup or Marks()
    run.protocol = details.protocol or run.protocol or given.protocol
    case = (details.case or given.case or "") if run.takes_case else ""
    run.case = clean_name(case_key(clean_name(case, 40, field="case")), 40, field="case")
    if (run.protocol, run.case) == (Run.Protocol.MIXED, "none"):
        run.case = ""  # it means the same, and says nothing of a run that has no buffer trial
    run.capture_fps = details.capture_fps or given.capture_fps
    run.stills_are_public = details.stills_are_public
    game_fps = details.game_fps or given.game_fps or (USUAL_GAME_FPS if details.find_marks else None)

    missing = {}
    if run.protocol == "buffer" and not run.case:
        missing["case"] = "Say which case this buffer capture shows."
    if details.configuration is None:
        if not details.game:
            missing["game"] = "Name the game, or pick a configuration."
        if not (details.conditions and details.conditions.platform):
            missing["platform"] = "Name the platform that the game ran on."
        if game_fps is None:
            missing["game_fps"] = "Give the game's frame rate, such as 60."
    if missing:
        raise ValidationError(missing)

    if details.configuration:
        file_under(run, details.configuration)
    elif details.conditions and game_fps:
        find = (
            partial(find_or_add_configuration, contributor=run.contributor)
            if keep
            else describe_configuration
        )
        file_under(run, find(title=details.game, game_fps=game_fps, conditions=details.conditions))
    run.variant = variant_in(run.configuration, details.variant or given.variant or "")


def file_under(run: Run, configuration: Configuration) -> None:
    """`configuration` may be a stand-in."""
    if configuration.stands_for:
        run.configuration, run.stand_in = configuration.stands_for, configuration
    elif configuration.pk is None or configuration.pk != run.configuration_id:
        run.configuration, run.stand_in = configuration, None


def case_key(name: str) -> str:
    """One spelling for each case, so that its runs pool."""
    key = re.sub(r"[ _-]+", "_", fold(name))
    return next((case for case in STANDARD_CASES if plain_name(case) == plain_name(key)), key)


def is_same_rate(rate: float, nominal: float) -> bool:
    return abs(rate - nominal) <= NOMINAL_RATE_TOLERANCE * nominal


def check_setup_matches(run: Run, setup: Setup | Marks) -> None:
    """A setup file reused from another capture must not quietly give this one the wrong case."""
    rate = run.configuration.game_fps
    case = run.case or "none"
    # A setup that names no protocol is mixed, and a mixed run holds any of the others.
    if setup.protocol != run.protocol and Run.Protocol.MIXED not in (setup.protocol, run.protocol):
        clash = f"`protocol` is {setup.protocol}, but the run is filed as {run.protocol}"
    elif run.takes_case and case_key(setup.case or case) != case:
        clash = f"`case` is {setup.case}, but the run is filed as {case}"
    elif setup.variant and fold(setup.variant) != fold(run.variant):
        clash = f"`variant` is {setup.variant}, but the run is filed as {run.variant or 'the standard jump'}"
    elif setup.game_fps and not is_same_rate(setup.game_fps, rate):
        clash = f"`game_fps` is {setup.game_fps:g}, but the configuration's frame rate is {rate:g}"
    else:
        return
    raise Refusal("bad_setup", f"The setup's {clash}. Correct the setup, or change the run's details.")
