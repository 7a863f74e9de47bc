"""The rate at which a capture was filmed: from its timestamps, its tag or its contributor."""

from collections.abc import Mapping
from dataclasses import dataclass

from measurements.engine.refusal import Refusal
from measurements.engine.video.report import RateSource

RATE_TAG = "com.android.capture.fps"
MIN_FPS = 240
FRAMES_PER_GAME_FRAME = 4
ALLOWANCE = 0.98  # phones that promise 240 deliver as little as 237
MAX_FPS = 100_000
AGREEMENT = 0.05  # a nominal rate is this near to the measured one, or it is another rate
LEAST_SLOWING = 1.5  # no camera slows by less, so a smaller difference is a contradiction


@dataclass(frozen=True)
class Claim:
    fps: float
    source: RateSource


@dataclass(frozen=True)
class Rate:
    fps: float
    source: RateSource
    container_fps: float
    claim: Claim | None

    @property
    def must_ask(self) -> bool:
        """Too slow as it plays, and nothing says whether it is slow motion."""
        return self.claim is None and self.fps * LEAST_SLOWING <= MIN_FPS


def read_claim(tags: Mapping[str, str], stated: float | None) -> Claim | None:
    """The contributor's word comes before the tag, which editing can leave out of date."""
    if stated is not None:
        if not 0 < stated <= MAX_FPS:
            raise Refusal(
                "bad_setup", f"capture_fps cannot be {stated:g}. Give the camera's rate, such as 240."
            )
        return Claim(float(stated), "stated")
    text = next((value for name, value in tags.items() if name.lower() == RATE_TAG), "")
    try:
        tagged = float(text)
    except ValueError:
        return None
    return Claim(tagged, "tag") if 0 < tagged <= MAX_FPS else None


def choose_rate(container_fps: float, claim: Claim | None) -> Rate:
    if claim and claim.fps >= LEAST_SLOWING * container_fps:
        return Rate(claim.fps, claim.source, container_fps, claim)
    return Rate(container_fps, "timestamps", container_fps, claim)


def check_rate(rate: Rate, game_fps: float | None) -> None:
    needed = max(MIN_FPS, FRAMES_PER_GAME_FRAME * (game_fps or 0))
    need = f"{show_fps(needed)} fps or more"
    if game_fps and needed > MIN_FPS:
        need += f" (four times the game's {show_fps(game_fps)})"
    found = show_fps(rate.fps)
    if rate.claim and abs(rate.claim.fps / rate.fps - 1) > AGREEMENT:
        claimed = show_fps(rate.claim.fps)
        if rate.claim.source == "stated":
            who, cure = "The stated capture rate is", "Correct the stated rate (capture_fps) or leave it out."
        else:
            who, cure = "The file's tag says", "If the tag is wrong, state the true rate (capture_fps)."
        message = (
            f"{who} {claimed} fps, but the frames are timed at {found} fps, and slow motion does not "
            f"explain the difference. {cure} Measuring needs the camera's own file, filmed at {need}."
        )
    elif rate.fps >= ALLOWANCE * needed:
        return
    elif rate.must_ask:
        message = (
            f"This video plays at {found} fps and does not record how fast it was filmed. Is it slow "
            "motion? Then state the rate at which it was filmed (capture_fps), such as 240. If not, film "
            f"again in the camera's slow-motion mode: measuring needs {need}."
        )
    else:
        by = {"timestamps": "its timestamps", "tag": "its tag", "stated": "the stated rate"}[rate.source]
        message = (
            f"By {by}, this video was filmed at {found} fps, and measuring needs {need}. "
            "Film again in a faster slow-motion mode, in good light, and use the camera's own file."
        )
    raise Refusal("capture_rate", message)


def show_fps(fps: float) -> str:
    return f"{round(fps, 2):g}"
