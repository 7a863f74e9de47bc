"""The tracking stage's tuned values. Pixels are the squared-up screen's, and misfits run from 0 to 1."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrackingTuning:
    # Matching.
    # A pixel this many levels off is simply wrong; being further off must not count for more.
    wrong_levels: int = 40
    # What noise and compression leave between two views of the same pixel, over three channels.
    noise_levels: float = 7.0
    # In a noisier picture, it is this many times the usual error of a point.
    noise_tolerance: float = 1.3
    # On an edge, this much misplacement is resampling and not a difference.
    slack_px: float = 0.35
    # A fit stops when it moves less than this, or after this many rounds: it nearly always takes
    # two or three.
    settled_px: float = 0.015
    most_rounds: int = 8
    # A match in the wrong place leaves more than this, however poor the picture.
    most_usual_misfit: float = 0.22
    # Blur and compression make about this many neighbouring pixels err together.
    alike_pixels: int = 8

    # Colours.
    # Keeps a colour that was hardly seen on either side from counting as the thing's own.
    rare_share: float = 2e-4

    # The character.
    # Points that place it to a tenth of a pixel; that find it to a whole one; and below which it is not seen.
    character_points: int = 420
    character_search_points: int = 70
    least_character_points: int = 25
    # How far the character may stray from its predicted place in a frame, in its own sizes: a take-off.
    reach: float = 0.5
    # A small character in a slow game goes further than that, but not this share of the screen's height.
    least_reach: float = 0.06
    # For this many frames after it is lost, it is looked for ever higher up, in case it has jumped.
    launch_frames: int = 3
    # A match counts when it costs less than this share of what the surroundings cost.
    found_contrast: float = 0.72
    # Anywhere on the screen is a much larger field, so a find there must stand out further.
    refound_contrast: float = 0.55
    # Below this misfit the pose is the last frame's, and there is no need to search widely.
    steady_misfit: float = 0.1
    # While the character looks nothing like its marked pose, check this often that it is not somewhere else.
    doubt_frames: int = 8
    unlike_contrast: float = 0.68
    # To be found by colour alone, this share of the character must be in one place.
    colour_share: float = 0.55
    # A poor match is not believed if it lies this many of the character's sizes from the middle of
    # its colours.
    other_pose_misfit: float = 0.3
    astray_share: float = 0.25
    # The share of the outline's mass that lies above what is taken as its foot.
    feet_quantile: float = 0.95
    # What lies behind the character is learnt from this far around it.
    surround_px: int = 10
    # A character that matches this well and has moved less than this is at rest, and is learnt
    # again less often.
    resting_misfit: float = 0.015
    resting_px: float = 0.12
    resting_frames: int = 5

    # A somersault. A match that is poorer than this is tried at these angles, in degrees,
    turned_misfit: float = 0.28
    turns: tuple[float, ...] = (-36, -18, 18, 36)
    # and one is believed if it leaves under this share of the misfit, and is no mere lean.
    turned_share: float = 0.6
    least_turn: float = 5.0
    # The point that a character turns about shows once it has turned this far.
    telling_turn: float = 120.0
    # It may hold an angle for this many frames, as at the top, and still be in the same somersault.
    turning_pause: int = 4

    # The view.
    # As for the character, but ground has fewer edges to a point.
    ground_points: int = 500
    ground_search_points: int = 90
    least_ground_points: int = 60
    # The stretch of ground that is matched, in the character's larger side: either way, and down.
    ground_sideways: float = 2.4
    ground_downward: float = 0.9
    # With a greater misfit, the ground is something else.
    failed_misfit: float = 0.5
    # A view that changes its speed by more than this has probably been cut, as at a respawn. For this many
    # frames afterwards, standing still is tried too.
    leap_px: float = 4.0
    unsure_frames: int = 8
    # A sideways step of this much is checked against a strip of ground this deep, right across the screen,
    sliding_px: float = 0.4
    strip_px: int = 12
    # and is a slip if not one of its pixels differs by more than noise does.
    sliding_levels: int = 8
    # The marked corners may be this far out, so nearer the screen's edge may be its bezel.
    edge_px: int = 5
    # The character stands on something once it has kept its height for longer than any apex lasts.
    standing_frames: int = 24
    # Keeping its height allows for a bob of this much.
    level_px: float = 2.0

    # Landmarks stand in for the ground once less than this share of it is in sight.
    least_ground_share: float = 0.5
    # They are chosen this many frames before that, and again when too few of them will be left.
    leaving_frames: int = 3
    # Layers are told apart over a movement of this much, within so many frames,
    telling_shift_px: float = 10.0
    telling_frames: int = 8
    # since a background then lags by at least this much.
    other_layer_px: float = 2.0
    # The world's own layer misses by less than this share of what it would at any other rate.
    world_share: float = 0.55

    # Ledges.
    # Enough points to place a corner to a tenth of a pixel.
    ledge_points: int = 400
    # Ledges are looked for this far to either side and below the feet, in the character's larger side.
    ledge_sideways: float = 1.7
    ledge_downward: float = 0.7
    # The share of ground-coloured pixels must drop by this much across a ledge.
    least_drop: float = 0.45
    # A corner that matches better than this is one already seen.
    same_ledge_misfit: float = 0.3
    # A new ledge is learnt only while the character keeps its height, so that the corner is at its feet.
    level_frames: int = 6
    level_share: float = 0.06
    # Each is matched in every frame, so their number is bounded.
    most_ledges: int = 12


TUNING = TrackingTuning()
