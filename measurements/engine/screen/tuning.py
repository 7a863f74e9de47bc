"""The screen stage's tuned values. Pixels are those of a video 720 high, unless a name says otherwise."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScreenTuning:
    # Size. Shrinking stops before the character is smaller than this: a one-pixel step must stay visible.
    least_character_px: int = 34
    # A second of frames is held at this size at most, which bounds memory whatever the video's size.
    most_screen_pixels: int = 600_000
    # Takes out the staircase that resampling leaves on hard edges, so that a pose matches itself anywhere.
    smoothing_px: float = 0.8

    # Lens. A marked corner is this far out, and the bezel's edge is no further away than this.
    corner_doubt_px: float = 3.0
    widest_bezel_px: float = 21.0
    # The most that is tried: straightening moves the picture's corner out by this share. An action camera's.
    most_distortion: float = 0.3
    # Bowed edges must fit this much better than straight ones, or noise would bend every screen a little.
    bowed_advantage: float = 1.04

    # Registration. Edges are taken from this far outside the screen, clear of its own changing light,
    nearest_edge_px: float = 7.0
    # and fade out over this share of its height, since things further off are at another depth.
    surround_share: float = 0.3
    # An edge is at least this steep, in grey levels a pixel. Compression wipes out fainter ones.
    least_edge_slope: float = 2.0
    # With fewer edges than this, one passing hand could carry the fit away.
    least_edges: int = 16
    # The screen is in its place if this share of the edges are where the fit puts them.
    found_share: float = 0.5
    # A fit that moves less than this is noise, and the last one stands.
    settled_px: float = 0.1

    # Exposure. Darker than this many grey levels, the room's colour is mostly compression.
    least_room_level: float = 18.0
    # Whole cycles of mains flicker, at both 100 and 120 Hz.
    exposure_seconds: float = 0.05
    # Compression alone shifts the room's light by this share.
    steady_exposure: float = 0.012

    # Flicker. Brightness that swings less than this share from frame to frame is the game's doing.
    flicker_depth: float = 0.012
    # It is never more than this many times as deep as it is about the marked frame.
    deepest_flicker: float = 2.0
    # A phosphor is lit for under this share of the time. Black frame insertion leaves about half.
    phosphor_duty: float = 0.35
    # A sweep takes most of a refresh. The rolling shutter makes a pulsed backlight seem to take up to 0.65.
    least_sweep: float = 0.72
    # A screen fills more of an upright phone's width, so there the backlight can seem to take 0.8.
    least_sideways_sweep: float = 0.83
    # A dark screen that is brighter in parts by this many grey levels has glare, and not just afterglow.
    least_glare_levels: float = 15.0
    # Below the first share of full brightness a frame shows only noise. From the second it is as good as any.
    unlit_gain: float = 0.3
    lit_gain: float = 0.6

    # Activity. Smaller changes, in grey levels, are sensor noise or the encoder's own beat.
    noise_levels: int = 4
    # Less change than this in a game frame (grey levels over a thumbnail's pixels) says nothing of the beat.
    least_activity: float = 60.0

    # Clock. A fast camera's rolling shutter takes most of a frame to read from its first row to its last.
    readout_share: float = 0.8
    # Where motion keeps to a few rows the scan cannot be measured, and a 60 Hz screen's is taken.
    usual_scan_seconds: float = 0.0153
    # Real rates lie this near the nominal one (59.73, 60.1), with room for a file that lost frames.
    most_rate_error: float = 0.03
    # Evidence for the phase fades over this many game frames, which follows a wandering clock.
    fade_frames: int = 110
    # A leap in the beat is believed when this many busy game frames plainly contradict the old phase.
    slip_frames: float = 5.0
    # A smaller leap, as a share of a period, is less than one lost frame at 240 fps.
    least_slip: float = 0.17
    # Changes that stray from the beat by more than this (RMS) wait for a faster display's refresh.
    uneven_seconds: float = 0.0012
    # A picture is still between two changes. Activity that never falls to this share is the camera moving.
    most_trough: float = 0.2
    # The character is in the air for at least this share of the time in which anything changes.
    busy_share: float = 0.35

    # Cadence. Even very slow pixels keep this share of their change on the beat; chance gives about a tenth.
    least_coherence: float = 0.22
    # On a display with uneven holds, a slower beat must be this many times as strong to be the game's.
    uneven_advantage: float = 1.5
    # A padding frame differs from the one it repeats by compression alone.
    repeat_share: float = 0.04
    # Blended frames change by equal amounts, to within this share. A real screen's never do.
    blend_share: float = 0.15

    # Pictures. Pixels start to move this long before they are half changed, exposure included,
    lead_seconds: float = 0.004
    # but for games faster than 60 fps, at most this share of a period.
    lead_share: float = 0.27
    # Sooner after a row is half changed than this share of a period, the frame before still shows in it.
    settled_share: float = 0.16
    # A shot that is this much later counts e times as much, since slow pixels go on settling.
    settling_seconds: float = 0.002

    # The picture's height. A marked side is this many pixels out, in a video 720 high,
    marked_edge_px: float = 3.5
    # and one that is seen this many, since a bright picture glows past its edge.
    seen_edge_px: float = 0.8
    # It is seen if the picture differs from the bezel by this many levels, over three channels.
    least_edge_levels: float = 20.0


TUNING = ScreenTuning()
