"""The trials stage's tuned values. Pixels are the squared-up screen's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrialTuning:
    # Pairing presses with jumps.
    # A jump this soon after a landing may have waited for it, so it says nothing of the delay.
    settled_frames: int = 3
    # A speed is taken over this many frames, which evens out a stride.
    speed_frames: int = 8

    # Sorting.
    # Poses and slopes shift a character by less than this share of its height, so more is another level.
    other_level: float = 0.3
    # A jump with no fall has landed on something if the character then stays in view for this long.
    settling_seconds: float = 0.3
    # A jump is steered if it moves sideways in this share of its frames. A view slips for a frame or two.
    steered_share: float = 0.4
    # Fewer standing jumps than this leave the delay too wide for any window to close.
    least_standing: int = 3

    # The buffer.
    # Rounding to pixels leaves a step at full pace more than this share of the longest.
    full_pace: float = 0.7
    # A buffered jump fires within this long of the landing, on top of its wind-up.
    longest_wait_seconds: float = 0.2

    # The coyote window.
    # A press this long after the fall shows is no longer an attempt at the window.
    latest_press_seconds: float = 0.6
    # A running jump from further back than this many character heights before the corner is ordinary play.
    near_ledge: float = 0.6
    # A character is on a floor if it is within this many of its heights above it, or in a squash, below it.
    on_floor: tuple[float, float] = (0.15, 0.35)
    # Two falls that pass within this share of a character's height would have met the same floor.
    same_fall_share: float = 0.5

    # The run at a ledge.
    # A run is fitted over a whole stride, and over no fewer frames than show a line.
    run_seconds: float = 0.2
    least_run_frames: int = 4
    # Positions that stray further than this many pixels from the line belong to another pose.
    stray_px: float = 1.5
    # Rounding to coarse pixels scatters a steady run by less than this.
    straight_px: float = 0.9

    # Ledges.
    # Sightings from this long before a moment, to a little after it, say where the corner then was.
    before_seconds: float = 0.4
    after_seconds: float = 0.05
    # The nearest few are enough to outvote one bad match.
    nearest_sightings: int = 4
    # Thumbnails of one corner, filmed twice, correlate at least this well.
    same_look: float = 0.8

    # The walk-off.
    # A creep covers less than this many character heights in its last half second.
    creep_heights: float = 0.6
    creep_seconds: float = 0.5
    # So does any walk at under this share of the pace of the runs: a fast game may have no slower one.
    creep_share: float = 0.5
    # A game that holds gravity off during its grace does so for no longer than this.
    longest_float_seconds: float = 0.35
    # However gentle the gravity, a fall shows within this long of the footing being lost.
    longest_lag_seconds: float = 0.12
    # Before it drops far enough to count as a fall, a character may sink for this many frames.
    longest_dip_frames: int = 12
    # Two frames are in one pose if their likeness to the marked one differs by less than this.
    same_pose: float = 0.03
    # Two falls are compared over this long.
    curve_seconds: float = 0.25
    # Two falls are the same if their steps differ by less than this many pixels (RMS), or the game's grain.
    same_fall_px: float = 0.8
    # An alignment is ruled out when its squared misfit is this much above the best: most of one coarse step.
    ruled_out_px2: float = 0.6
    # A fall goes on telling one alignment from the next for this long after it shows.
    further_frames: int = 5
    # Heights drift as steps do not, so they have this share of the say.
    added_up_share: float = 0.3

    # The boundary.
    # Where a line through a run puts the character, against a ledge's corner, is good to this many pixels.
    place_doubt_px: float = 0.4
    # Going from one pose to another by way of the falling pose adds this much, and another run's
    # marks this much.
    pose_doubt_px: float = 1.0
    borrowed_doubt_px: float = 2.0
    # A change of pose at the same point of this many falls is no accident, unless strides make it likely.
    telling_falls: int = 3
    by_chance: float = 0.002
    # If more runs than one in this many contradict the rest, the fault is not theirs.
    misplaced_one_in: int = 6

    # Motion.
    # Bounds lie this many standard deviations from what is fitted.
    motion_deviations: float = 2.5
    # A step that a change of pose hides is read off its neighbours, to about this share.
    hidden_step_share: float = 0.12
    # The speed at the boundary is that of this many steps up to it. Fewer are mostly rounding.
    ledge_steps: int = 5
    # A view that slips can put those this share out, with no change of speed.
    gathering_share: float = 0.025
    # A flying pose reaches up more often than it ducks, and ducks by only this share as much.
    ducked_share: float = 0.3
    # A rise with more of them than this gives no height.
    most_hidden_steps: int = 3
    # A parabola needs this many frames more than it has unknowns, or anything would fit it,
    least_spare_steps: int = 4
    # and may miss them by this many times what rounding and the tracker's doubt account for.
    parabola_misfit: float = 1.6


TUNING = TrialTuning()
