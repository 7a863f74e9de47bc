"""What a game's figures still lack, as things to film. The most useful comes first."""

from collections.abc import Iterator
from dataclasses import dataclass

from measurements.charts import words
from measurements.charts.figures import DisplayFigure, display_figure
from measurements.snapshot.values import Pool

ABOUT_THIRTY = "Try about 30 times, and aim for half of them to fail."
AT_THE_LEDGE = "press jump just after the edge."
BEFORE_LANDING = {
    "none": "Jump on the spot, let go after the top, and press jump again just before you land.",
    "into_wall": "Hold towards a wall, jump, and press jump again just before you land.",
    "away": "Stand by a wall, jump and hold away from it, and press jump again just before you land.",
    "changing": "Jump, press jump again just before you land, and flick to the other direction at once.",
}


@dataclass(frozen=True)
class FilmingStep:
    title: str
    how: str
    case: str = ""  # what to say of the clip on upload, if anything


def steps_for(pool: Pool) -> list[FilmingStep]:
    """A first value of each figure comes before the other speeds and cases."""
    if pool.variant:  # windows are asked of the standard jump alone
        return [*_jumps(pool), *_open_speeds(pool), *_open_cases(pool)]
    first = [] if display_figure(pool, "coyote").parts else [_first_speed()]
    cases = sorted([*_open_cases(pool), *_new_cases(pool)], key=lambda step: bool(step.case))
    plain = [step for step in cases if not step.case]
    return [
        *_jumps(pool),
        *_walk_off(pool),
        *first,
        *_open_speeds(pool),
        *plain,
        *_more_speeds(pool),
        *cases[len(plain) :],
    ]


def _lacking(pool: Pool, key: str) -> int:
    return next((max(item.need - item.have, 0) for item in pool.result.checklist if item.key == key), 0)


def _jumps(pool: Pool) -> Iterator[FilmingStep]:
    air_time, more = display_figure(pool, "air_time"), _lacking(pool, "jumps")
    if more and pool.variant:
        yield FilmingStep(words.counted(more, "more jump"), f"Keep to the same kind: {pool.variant}.")
    elif more:
        how = "Stand still on flat ground and jump. Hold the button until you land, and wait half a second."
        yield FilmingStep(words.counted(more, "more standing jump"), how)
    elif air_time.status == "open":
        yield FilmingStep("The jump again", air_time.detail)


def _walk_off(pool: Pool) -> Iterator[FilmingStep]:
    if _lacking(pool, "walk_off"):
        how = (
            "Edge towards a ledge in tiny steps, and rest for half a second after each, until you fall. "
            "Do not jump. This shows where the ledge really ends."
        )
        yield FilmingStep("One slow walk off a ledge", how)


def _first_speed() -> FilmingStep:
    return FilmingStep(
        "Late presses at the ledge", f"Run off that same ledge, and {AT_THE_LEDGE} {ABOUT_THIRTY}"
    )


def _open_speeds(pool: Pool) -> Iterator[FilmingStep]:
    coyote = display_figure(pool, "coyote")
    for part in coyote.parts:
        if part.status != "open" or (part.part == "stray" and coyote.status != "open"):
            continue
        if part.advice:
            pace = f"the {part.part}" if part.part in ("slow", "medium", "fast") else "the same"
            how = f"Run off the same ledge at {pace} speed, and {AT_THE_LEDGE} {_aim(part)}"
            yield FilmingStep("More late presses at the ledge", how)
        else:  # more of the same would not help, and the engine says what would
            yield FilmingStep("The ledge again", part.detail)


def _more_speeds(pool: Pool) -> Iterator[FilmingStep]:
    tried = sum(part.part != "stray" for part in display_figure(pool, "coyote").parts)
    wanted = next((item.need for item in pool.result.checklist if item.key == "speeds"), 0)
    if (more := wanted - max(tried, 1)) > 0:
        yield FilmingStep(
            f"Late presses at {words.counted(more, 'other speed')}",
            f"Go off the same ledge clearly slower or faster, and {AT_THE_LEDGE} {ABOUT_THIRTY} "
            "Skip this if the game has only one speed.",
        )


def _open_cases(pool: Pool) -> Iterator[FilmingStep]:
    for part in display_figure(pool, "buffer").parts:
        if part.status == "open" and not part.discarded:
            yield _case_step(part.part, "More early presses", _aim(part) if part.presses else ABOUT_THIRTY)


def _new_cases(pool: Pool) -> Iterator[FilmingStep]:
    tried = {part.part for part in display_figure(pool, "buffer").parts}
    return (_case_step(case, "Early presses", ABOUT_THIRTY) for case in BEFORE_LANDING if case not in tried)


def _case_step(case: str, title: str, aim: str) -> FilmingStep:
    how = f"{BEFORE_LANDING.get(case, 'Jump, and press jump again just before you land.')} {aim}"
    if case == "none":
        return FilmingStep(f"{title} before a landing", how)
    return FilmingStep(f"{title}, {words.case_name(case).lower()}", f"{how} Give it a clip of its own.", case)


def _aim(part: DisplayFigure) -> str:
    if part.advice is None:  # more presses would not help, and the engine says what would
        return part.detail
    worked, made = sum(press.accepted for press in part.presses), len(part.presses)
    if made == 1:
        so_far = f"Your one press {'worked' if worked else 'failed'}"
    elif worked in (0, made):
        so_far = f"All {made} presses {'worked' if worked else 'failed'}"
    else:
        so_far = f"{worked} of {made} presses worked"
    aim = "Keep the same timing" if part.advice.aim == "same" else f"Press a little {part.advice.aim}"
    if worked in (0, made) and part.advice.aim != "same":
        aim += ", until about half fail"
    return f"{so_far}. {aim}. About {part.advice.presses} more should settle it."
