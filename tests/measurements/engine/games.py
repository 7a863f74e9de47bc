"""Observations of a made-up game, with no video: random windows, delays, rates and press phases."""

import math
import random
from dataclasses import dataclass

from measurements.engine.observation import CaptureFacts, Contact, Flag, Ledge, Observation, Sighting, Track
from measurements.engine.setup import ButtonMark, CharacterMark, Setup

SIZE = 50
NOISE_PX = 0.06
BOUNDARY = 3.0  # past the drawn corner


@dataclass(frozen=True)
class Truth:
    input_to_rise: int
    anticipation: int
    rise_to_apex: int
    apex_hold: int
    fall_to_landing: int
    air_time: int
    coyote: int
    buffer: int
    buffer_delay: int


class Game:
    """`flicker` is the chance that a press finds the window one frame longer. `jitter` is in frames."""

    def __init__(self, seed, flicker=0.0, jitter=0.0):
        self.random = rng = random.Random(seed)
        self.flicker, self.jitter = flicker, jitter
        self.fps = rng.choice([30, 50, 59.94, 60])
        self.capture_fps = rng.choice([240, 240, 480])
        self.delay = rng.uniform(0.3, 5) / self.fps
        self.ups = [2.0 * (step // 2 + 2) for step in range(rng.randint(9, 15), 0, -1)]
        self.downs, left = [], sum(self.ups)
        while left:
            step = min(4.0 + len(self.downs) // 2 * 2, left)
            self.downs.append(step)
            left -= step
        windup, hold = rng.choice([0, 0, 2, 3]), rng.randint(0, 3)
        rise, fall = len(self.ups), len(self.downs) - 1
        self.truth = Truth(
            input_to_rise=math.floor(self.delay * self.fps) + 1 + windup,
            anticipation=windup,
            rise_to_apex=rise,
            apex_hold=hold,
            fall_to_landing=fall,
            air_time=rise + hold + fall,
            coyote=rng.randint(0, 8),
            buffer=rng.randint(0, 7),
            buffer_delay=rng.choice([0, 0, 1, 2]),
        )
        self.frames, self.contacts, self.sightings = [], [], []
        self.x = self.height = 0.0
        self.stand(30)

    def play_jumps(self, count=10):
        for _ in range(count):
            self.press(len(self.frames))
            self.jump()
            self.stand(self.random.randint(20, 30))
        return self

    def play_buffer(self, offsets):
        for offset in offsets:
            self.press(len(self.frames))
            self.jump()
            self.press(len(self.frames) - offset)
            if offset <= self.window(self.truth.buffer):
                self.stand(self.truth.buffer_delay)
                self.jump()
            self.stand(30)
        return self

    def play_coyote(self, offsets, pace):
        self.play_jumps(self.random.randint(3, 6))
        self.respawn(BOUNDARY - 5 + self.random.random())
        while self.x <= BOUNDARY:
            self.stand(9)
            self.show(1, 0)
        self.sink(16, 0)
        for offset in offsets:
            self.respawn(BOUNDARY - pace * (25 + self.random.random()))
            while self.x + pace <= BOUNDARY:
                self.show(pace, 0)
            self.press(len(self.frames) + offset)
            accepted = offset <= self.window(self.truth.coyote)
            if offset or not accepted:
                self.show(pace, 0)
                self.sink(offset - 1 if accepted else 20, pace)
            if accepted:
                self.jump(pace)
        self.respawn(-200)
        return self

    def window(self, frames):
        return frames + (self.random.random() < self.flicker)

    def press(self, effect):
        """At any moment that shows in game frame `effect`, and timed only to the capture frame."""
        time = (effect - self.random.random()) / self.fps - self.delay
        if self.jitter:
            time -= self.random.random() * self.jitter / self.fps
        frame = math.ceil(time * self.capture_fps)
        half = 0.5 / self.capture_fps
        self.contacts.append(Contact(frame, frame / self.capture_fps - half, half, frame + 20, time + 0.08))

    def jump(self, pace=0):
        for _ in range(self.truth.anticipation):
            self.show(pace, 0, "crouch")
        for step in self.ups + [0] * self.truth.apex_hold + [-step for step in self.downs]:
            self.show(pace, step)

    def sink(self, frames, pace):
        for frame in range(frames):
            self.show(pace, -2.0 * ((frame + 1) // 2))

    def stand(self, frames):
        for _ in range(frames):
            self.show(0, 0)

    def respawn(self, x):
        self.x, self.height = x, 0.0
        self.show(0, 0, flags=Flag.CUT)
        self.stand(30)

    def show(self, dx, up, pose="stand", flags=0):
        self.x += dx
        self.height += up
        if abs(self.x) < 1.5 * SIZE and self.height == 0 and len(self.frames) % 2 == 0:
            self.sightings.append(Sighting(len(self.frames), 0, 0, SIZE / 2))
        self.frames.append((self.x, self.height - 4 * (pose == "crouch"), pose, int(flags)))

    def observation(self, protocol):
        xs, heights, poses, flags = zip(*self.frames, strict=True)
        x = [place + self.random.gauss(0, NOISE_PX) for place in xs]
        y = [-height + self.random.gauss(0, NOISE_PX) for height in heights]
        time = [frame / self.fps for frame in range(len(x))]
        still = (0.0,) * len(x)
        track = Track(
            time=tuple(time),
            shown=tuple(math.ceil(moment * self.capture_fps) for moment in time),
            x=tuple(x),
            y=tuple(y),
            dx=tuple(now - last for last, now in zip(x[:1] + x, x, strict=False)),
            dy=tuple(now - last for last, now in zip(y[:1] + y, y, strict=False)),
            feet=tuple(at + SIZE / 2 - 4 * (pose == "crouch") for at, pose in zip(y, poses, strict=True)),
            change=tuple(0.5 * (last != now) for last, now in zip(poses[:1] + poses, poses, strict=False)),
            unlike=tuple(0.5 * (pose != "stand") for pose in poses),
            view_x=still,
            view_y=still,
            flags=flags,
        )
        box = (0, 0, SIZE, SIZE)
        corners = ((0, 0), (640, 0), (640, 360), (0, 360))
        frames = track.shown[-1] + 1
        return Observation(
            setup=Setup(protocol, self.fps, corners, ButtonMark("light", box), CharacterMark(0, box)),
            capture=CaptureFacts(self.capture_fps, frames, 960, 540, "timestamps"),
            game_fps=self.fps,
            scan_seconds=0.012,
            screen_size=(640, 360),
            character_size=(SIZE, SIZE),
            marked_depth=0.5,
            to_picture=(1, 0, 0, 0, 1, 0, 0, 0, 1),
            contacts=tuple(self.contacts),
            track=track,
            ledges=(Ledge(1, tuple(range(144))),),
            sightings=tuple(self.sightings),
            frame_times=tuple(frame / self.capture_fps for frame in range(frames)),
        )
