"""The button stage's tuned values. Pixels are those of the button's own shrunken picture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ButtonTuning:
    # Pictures. The box is shrunk until it is under twice this wide: enough to see a tenth of the travel.
    least_box_px: int = 14
    # The box is a few pixels off, as anyone's is.
    border_px: int = 2
    # The controller is followed this far around the box, in sizes of the box, and at least in pixels.
    context_boxes: float = 1.0
    least_context_px: int = 20
    # A hand moves a controller slowly, so it is placed at this interval, and smoothed over as long again.
    controller_seconds: float = 1 / 24
    # It is placed where it matches at under this share of the usual cost, each pixel from home
    # adding a little.
    placed_cost: float = 0.85
    cost_per_px: float = 0.02

    # Learning. A button travels for about this long, and the quickest tap holds it down for twice as long.
    stroke_seconds: float = 0.0165
    # Responses of one game lie within a frame or two of each other.
    response_spread_seconds: float = 0.045
    # This many take-offs show what a press looks like. More add time and nothing else.
    teaching_takeoffs: int = 24
    # A stroke moves the box's picture by at least this many pixels. Compression alone moves it less.
    least_travel_px: float = 0.15
    # A stroke that follows the thumb's landing is at least this share of it, and this many times the noise.
    least_later_share: float = 0.08
    stroke_noises: float = 3.0
    # A lamp brightens its box by at least this share. Mains flicker does less, once smoothed.
    least_lamp_share: float = 0.06

    # Presses, on a scale from 0 (up) to 1 (down). The gap between the two keeps noise from splitting one.
    down: float = 0.6
    up: float = 0.4
    # A button that rises by this much and goes down again has been pressed anew, even if it never came up.
    least_release: float = 0.3
    # Less of the usual stroke than this is a touch, or the thumb shifting on a button that is held.
    least_stroke_share: float = 0.35

    # Timing. The cap has stopped when the usual stroke is down to this share of its greatest speed.
    stopped_speed: float = 0.65
    # The flow is the noisier witness, so it has this share of the say.
    motion_share: float = 0.35
    # A contact's doubt is this many times the scatter of the strokes' lengths: about 1.5 times its own error.
    doubt_scatters: float = 1.0
    # Under a soft thumb it is never less than this share of the stroke's length.
    blurred_share: float = 0.22
    # A cap crosses the middle three fifths of its travel in under the first time. By the second, what is
    # timed is the thumb's landing and squash, and the doubt is this share of the length.
    smeared_seconds: tuple[float, float] = (0.013, 0.016)
    smeared_share: float = 0.45
    # The thumb is soft if the picture moves on after the stroke by this share of it. A cap stops dead.
    least_squash: float = 0.09
    # A press after which it moves on by this much more of a stroke than usual may have been timed too early.
    odd_squash: float = 0.35
    # The cap is hidden if this share of its place is the thumb's colour, to within so many degrees of hue.
    hidden_cap_share: float = 0.85
    same_colour_degrees: float = 12.0


TUNING = ButtonTuning()
