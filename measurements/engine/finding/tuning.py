"""The tuned values for finding marks. Levels are of eight bits, added up over three channels in colour."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FindingTuning:
    # Samples. The first is short, since decoding it again is most of the cost, and holds two or three jumps.
    first_seconds: float = 3.5
    # Later ones allow for a slower player.
    later_seconds: float = 7.0
    # People begin with standing jumps, once they have sat down, so the first half minute has no gaps.
    opening_samples: int = 5
    # The rest are spread over a long video, which may open with menus.
    spread_samples: int = 3
    # The screen is halved until it is under this, which leaves a small character ten pixels high.
    screen_pixels: int = 260_000
    # The room is kept at no more than this along its longer side, where a button is five pixels or more.
    room_side: int = 660

    # The screen. It is this share of the picture or more, from a handheld held upright to an ultrawide.
    least_screen_share: float = 0.06
    aspects: tuple[float, float] = (0.5, 2.8)
    # Its four corners hold this share of its outline's area, which a wide lens bows.
    four_sided: float = 0.93
    least_edge_levels: float = 6.0
    # A usual monitor's bezel is this share of the way to its middle. A picture fills most of the rest.
    bezel_share: float = 0.04
    filled_share: float = 0.7

    # The game's rate. A beat has overtones, so the slowest rate with this share of the strongest is taken.
    nearly_strongest: float = 0.7

    # The character. Its height, as a share of the screen's, and its width, as a share of that.
    heights: tuple[float, float] = (0.03, 0.4)
    widths: tuple[float, float] = (0.25, 2.2)
    # The side of a square that a large one would fill, as a share of the screen's height.
    usual_side: float = 0.16
    # A standing frame is tried at this interval, against the three before it and against these after it.
    standing_seconds: float = 1 / 15
    flying_seconds: tuple[float, ...] = (0.067, 0.083, 0.1, 0.133, 0.167, 0.217, 0.267)
    # Things are outlined at each of these differences: a faint one needs the first, and one in front of a
    # background that has moved the last. The second is plainly not noise or a pixel's misplacement.
    different_levels: tuple[int, ...] = (18, 36, 72, 130)
    # A layer of the view gives a peak of this share of the strongest in the correlation of two frames.
    layer_share: float = 0.12
    most_layers: int = 4
    # A view that follows the character keeps it within about this share of the screen from its middle.
    followed_within: float = 0.25
    # There, one that never changes its pose still has this much of the merit.
    least_pose: float = 0.15
    # Ground that looks like the background, or is hidden by grass, still leaves this much of the merit.
    least_footing: float = 0.3
    # A candidate in the sample's last frame loses this share of it.
    lateness: float = 0.3
    # Only the likeliest are followed, and not for long unless they take off within this time.
    most_characters: int = 12
    leaving_seconds: float = 0.5
    # Beside one that jumps, a candidate needs this share of its merit, and only the best are tried in full.
    least_merit_share: float = 0.55
    most_jumpers: int = 2
    # It takes off from within this share of its height of where it stood, even if it crouches.
    same_ground: float = 0.35
    # A new pose at the take-off alters this share of it.
    posed_change: float = 0.15
    # A jump's first steps are at least this share of its fastest.
    launch_share: float = 0.6
    # Another is as likely if it is this share as plain to see, and jumps as high and at the same time.
    equal_share: float = 0.7
    twin_seconds: float = 0.05

    # The button. Its box is about as wide as the thumb, within these shares of the picture's shorter side.
    button_share: float = 0.045
    most_button_share: float = 0.13
    # It is looked for in a square of this share about the hand,
    hand_share: float = 0.45
    # among what moves by this share of the most. A stroke changes fine detail by at least so many levels.
    moving_share: float = 0.3
    stroke_levels: float = 1.5
    # Each is cut out of every frame, and read if those before it are poor.
    most_buttons: int = 4
    # Each cut-out takes up to 10 kB of disk, so a long video has fewer buttons: this many frames in all.
    button_frames: int = 100_000
    # A lamp's box is at least this share. It brightens by this much, most of it within two frames,
    lamp_share: float = 0.02
    lamp_levels: float = 20.0
    lamp_suddenness: float = 0.7
    # and what is around it changes by less than this share of that.
    lamp_spill: float = 0.25

    # The whole capture. Marks hold if this share of the take-offs follow a press by a steady time. Buffered
    # jumps do not, nor do those of a game with input jitter, and a few in ten could by chance.
    least_answered: float = 0.34
    # So many of them must also come down where they began.
    least_whole_jumps: int = 2
    # With this share, no other button need be tried.
    answered_share: float = 0.5
    # A steady time varies by no more than a game frame and this.
    steady_seconds: float = 0.012
    # Each try is another pass over the video.
    most_passes: int = 3
    # A button that is timed to this is a cap in plain view, and no other need be read.
    sharp_seconds: float = 0.004
    # A lamp is part lit in at most this many frames of a switching. A shadow that passes takes longer.
    part_lit_frames: float = 1.2


TUNING = FindingTuning()
