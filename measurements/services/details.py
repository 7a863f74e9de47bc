"""Say what a capture is of: its configuration, protocol, case and variant."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError

from accounts.models import User
from accounts.names import clean_name, fold
from measurements.engine.refusal import Refusal
from measurements.engine.setup import STANDARD_CASES, Marks, Setup
from measurements.engine.setup.fields import plain_name
from measurements.models import Configuration, RigCheck, Run
from measurements.models.games import CONDITIONS
from measurements.services.catalogue import (
    Conditions,
    at_rate,
    configurations_open_to,
    describe_configuration,
    find_or_add_configuration,
    variant_in,
)

LICENCE_NEEDED = "Figures are published under CC BY 4.0, so a run needs your agreement to that."
NOMINAL_RATE_TOLERANCE = 0.01  # 60 may be 59.94
USUAL_GAME_FPS = 60  # where a search for the marks starts, if it is given no rate
NOMINAL_RATES = (20, 24, 25, 30, 50, 60, 120)
NO_CHECK = 0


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
    rig_check: int | None = None  # its id, or NO_CHECK. None leaves it as it is
    # On upload only:
    find_marks: bool = False
    is_private: bool = False
    agree_to_licence: bool = False  # it matters only to a private run, since no other is taken without

    @classmethod
    def from_fields(cls, data: Mapping[str, Any]) -> "RunDetails":
        """From the flat fields that the upload page and the upload route share."""
        conditions = Conditions(**{field.name: data.get(field.name, "") for field in fields(Conditions)})
        return cls(
            conditions=conditions,
            **{field.name: data[field.name] for field in fields(cls) if field.name in data},
        )


def finds_marks_unasked(data: Mapping[str, Any], *, has_setup: bool) -> bool:
    """A program that gives the protocol and the rate but no setup expects the run to wait for its marks."""
    is_described = data.get("protocol") and (data.get("game_fps") or data.get("configuration"))
    return not (has_setup or is_described)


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
    if details.rig_check is not None:
        run.rig_check = passed_check(run.contributor_id, details.rig_check)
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
        game_fps = _nominal_rate(run, details.game, details.conditions, game_fps)
        file_under(run, find(title=details.game, game_fps=game_fps, conditions=details.conditions))
    run.variant = variant_in(run.configuration, details.variant or given.variant or "")


def passed_check(contributor_id: int | None, pk: int | None) -> RigCheck | None:
    check = RigCheck.objects.passed().filter(contributor=contributor_id, pk=pk).first() if pk else None
    if pk and not check:
        raise ValidationError({"rig_check": f"Check {pk} is not a check of yours that has passed."})
    return check


def _nominal_rate(run: Run, title: str, conditions: Conditions, typed: float) -> float:
    """59.94 and 60 are one configuration, under whichever of them it already has."""
    present = [run.configuration.game_fps] if run.pk else []
    known = _known_rates(run.contributor, title, conditions) if run.contributor else []
    known.sort(key=lambda rate: (rate not in present, abs(rate - typed)))
    return next((rate for rate in (*known, *present, *NOMINAL_RATES) if is_same_rate(typed, rate)), typed)


def _known_rates(user: User, title: str, conditions: Conditions) -> list[float]:
    known = configurations_open_to(user).filter(game__title_key=fold(title))
    return [each.game_fps for each in known if are_same_conditions(Conditions.of(each), conditions)]


def move_to_rate(run: Run, game_fps: float) -> None:
    """To the same game and conditions at another frame rate, without saving."""
    if run.is_check:
        raise ValidationError(
            f"The check’s game always runs at {run.configuration.game_fps:g} frames a second."
        )
    known = run.known_configuration
    nominal = _nominal_rate(run, known.game.title, Conditions.of(known), game_fps)
    file_under(run, at_rate(run, nominal))


def are_same_conditions(one: Conditions, other: Conditions) -> bool:
    return all(fold(getattr(one, name)) == fold(getattr(other, name)) for name in CONDITIONS)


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
