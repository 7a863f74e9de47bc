"""The events stage's tuned values. Shares are of the character's height, and costs are -2 log likelihoods."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EventTuning:
    # Poses. A change of pose alters at least this much more of the character than moving does.
    pose_change: float = 0.14
    # Among other changes of pose, this share of the usual threshold is enough.
    amid_share: float = 0.7
    # A stride or a blink alters this much, and still bends the step by a pixel.
    flutter: float = 0.07
    # So many lone steps up or down show that the character bobs as it idles.
    telling_bobs: int = 4
    # One bob is within this many times another, and a lone one is most of what moves around it.
    bob_spread: float = 1.5
    # If the two matches differ about a step by this share, one of them has slipped.
    slip_share: float = 0.12
    # Nearly all of the character changes, for this many frames running, only when something hides it.
    hidden_change: float = 0.85
    hidden_frames: int = 3
    # A change of pose shifts the match by this share on average, and seldom by more than the second.
    usual_pose_shift: float = 0.01
    most_pose_shift: float = 0.06

    # Steps. No game moves a character this share in a frame, except to put it somewhere else.
    teleport_share: float = 0.9
    # After a longer absence than this many frames, it may have gone only this many times as far.
    teleport_frames: int = 4
    # A step of this share is plainly motion, and a climb or a drop adds up to the second.
    brisk_share: float = 0.02
    least_travel_share: float = 0.25
    # A climb or a drop may pause for this many frames: coarse pixels, a stall or a change of pose.
    longest_pause: int = 3
    # Matching places a still character to about a tenth of a pixel. Between these two, a step may be either.
    still_px: float = 0.22
    moved_px: float = 0.45
    # Slow pixels leave a ghost that bends a step by this share of itself.
    ghost_share: float = 0.025
    # If the smallest step seen is not this many times the smallest that could be seen, there may be smaller.
    coarse_grain: float = 1.8
    # No character is drawn fewer than about seven of the game's pixels high.
    most_grain: float = 0.14
    # Enough faint steps for their spread to be known to a sixth.
    telling_steps: int = 20
    # A view that moves less than this in a frame is still.
    still_view_px: float = 0.75
    # A view is locked exactly if this share of the character's steps are its own too. Rounding spoils half.
    locked_share: float = 0.75
    # A take-off is at least this many brisk steps long.
    takeoff_steps: float = 4.0

    # Flights. No jump hangs at its top for longer. After this, the character has landed on something higher.
    longest_hang_seconds: float = 0.5
    # A flight may be out of sight for this long, as when the ground leaves a view that follows it.
    longest_blind_seconds: float = 1.5
    # The ground's height is taken from this long before a take-off or after a landing.
    standing_seconds: float = 0.3
    # Poses shift the match by less than this share, so a greater difference is other ground.
    other_ground_share: float = 0.2
    # A loss of up to this many frames at a landing is put down to its squash and its dust.
    brief_loss: int = 5
    # An event is not looked for across more frames than this, which is most of a jump.
    longest_unseen: int = 30
    # A squashed body straightens by less than this share of a take-off's step.
    stretch_share: float = 0.35
    # Adding up a flight's steps gives its height to about this share.
    chain_share: float = 0.008
    # A rigid body seems to shrink by less than this share in a flight, from blur and what passes behind it.
    least_shrink: float = 0.025
    # A stretch lifts the head by up to this share.
    most_stretch: float = 0.25
    # Gravity is read from this many steps.
    gravity_frames: int = 8

    # Fits. An event may be any frame that costs no more than this above the best,
    margin: float = 4.0
    # or this, in a flight that no others like it bear out.
    lone_margin: float = 5.5
    # A flight that puts the others' reading this far above its own best has ruled it out.
    ruled_out: float = 10.0
    # Steps err further than a normal distribution would, so their measured doubt is stretched by this.
    heavy_tails: float = 1.5
    # No one frame may cost more, since any one can be spoilt.
    most_cost: float = 16.0

    # Under a change of pose, a step that measures as none is unlikely to be one that the pose just cancels,
    cancelled_cost: float = 6.0
    # and one that measures as upward is somewhat unlikely to be downward.
    reversed_cost: float = 2.5
    # Even a coarse game seldom stands still once it has begun to fall, or just before its last step up.
    pause_cost: float = 3.5
    # A pace of under this many of the game's pixels often rounds to no step, which a bob then passes for one.
    sure_step_grains: float = 0.75

    # Like flights. This many are one experiment,
    least_alike: int = 3
    # if they are seen alike for this share of their frames, and differ in no more than the second.
    least_seen_alike: float = 0.5
    most_unlike: float = 0.1
    # Their heights, added up step by step, drift apart by less than this share.
    drift_share: float = 0.03
    # They share the part of their error that comes from the rows that they cross: about this share of it.
    shared_error: float = 0.5

    # A flight on its own is well seen if no more of its steps are hidden than a jump has poses, or
    # this share,
    usual_poses: int = 5
    most_hidden: float = 0.2
    # and none is further beyond its fastest than springing from a deep crouch would be.
    wild_share: float = 0.35

    # Odd steps. Rounding to coarse pixels makes a step differ from its neighbours by one pixel, never by two.
    odd_grains: float = 1.6
    odd_share: float = 0.28

    # Wind-ups. One is this much less like the marked pose than standing is, or this share lower.
    unlike_standing: float = 0.12
    dip_share: float = 0.03
    # Speed alone changes the picture by up to this share of what a new pose does.
    blur_share: float = 0.6
    # Even with a ghost behind it, it stays under this share.
    new_pose_share: float = 0.9
    # A change of pose at the same lead in this many jumps is no accident of an idle or running animation.
    telling_jumps: int = 4
    # Where the character bobs, a change of pose must come before this share of the jumps.
    usual_windup: float = 0.8


TUNING = EventTuning()
