"""Whatever the game, the camera and the presses: exact is the truth, and open contains it."""

from collections import Counter
from dataclasses import replace

import pytest

from measurements.engine.agreement import agree
from measurements.engine.corrections import EVENTS, EventFrames, correct
from measurements.engine.observation import Flag
from measurements.engine.trials import read_trials
from tests.measurements.engine.games import Game

GAMES = 100
pytestmark = pytest.mark.slow


def figures(game, protocol, spoil=None):
    observation = game.observation(protocol)
    return agree([read_trials(spoil(game, observation) if spoil else observation)]).figures


def aimed(game, window, count):
    """Presses as a person makes them: about the limit, but on no chosen frame."""
    return [max(window + game.random.randint(-2, 3), 0) for _ in range(count)]


def play(game, protocol):
    if protocol == "jump":
        return game.play_jumps(game.random.randint(8, 14))
    if protocol == "buffer":
        return game.play_buffer(aimed(game, game.truth.buffer, game.random.randint(6, 24)))
    offsets = aimed(game, game.truth.coyote, game.random.randint(6, 24))
    return game.play_coyote(offsets, game.random.uniform(2, 7))


def hide_some_frames(game, observation):
    """Stretches in which the tracker had no picture, and so held its last position."""
    track = {name: list(getattr(observation.track, name)) for name in ("x", "y", "dx", "dy", "feet", "flags")}
    for _ in range(len(game.frames) // 120):
        first = game.random.randrange(1, len(game.frames) - 8)
        stop = first + game.random.randint(1, 5)
        for n in range(first, stop):
            track["flags"][n] |= game.random.choice([Flag.GAP, Flag.LOST])
            track["dx"][n] = track["dy"][n] = 0
            for name in ("x", "y", "feet"):
                track[name][n] = track[name][n - 1]
        for name in ("x", "y"):
            track[f"d{name}"][stop] = track[name][stop] - track[name][stop - 1]
    return replace(observation, track=replace(observation.track, **track))


@pytest.mark.parametrize("spoil", [None, hide_some_frames])
@pytest.mark.parametrize("protocol", ["jump", "buffer", "coyote"])
def test_no_figure_is_wrong(protocol, spoil):
    statuses = Counter()
    for seed in range(GAMES):
        game = play(Game(seed), protocol)
        for name, figure in figures(game, protocol, spoil).items():
            truth = getattr(game.truth, name)
            most = truth if figure.max is None else figure.max
            assert figure.status in ("exact", "open"), (seed, name, figure)
            assert (figure.min or 0) <= truth <= most, (seed, name, truth, figure)
            assert figure.status == "open" or figure.min == figure.max
            statuses[figure.status, name] += 1
    # An engine that called everything open would pass the rest.
    headline = "air_time" if protocol == "jump" else protocol
    assert statuses["exact", headline] > GAMES / 10, statuses


@pytest.mark.parametrize("protocol", ["buffer", "coyote"])
def test_an_unsteady_delay_closes_no_window_wrongly(protocol):
    flagged = 0
    for seed in range(30):
        game = Game(seed, jitter=1.5)
        game.play_jumps(10)
        result = agree([read_trials(play(game, protocol).observation(protocol))])
        figure, truth = result.figures[protocol], getattr(game.truth, protocol)
        if "input_jitter" in [finding.cause for finding in result.findings]:
            flagged += 1
            assert figure.status == "open" and figure.min <= truth, seed
            assert figure.max is None or truth <= figure.max, seed
    assert flagged > 20


def test_a_run_whose_view_slipped_spoils_no_other():
    game = Game(1)
    window = game.truth.coyote
    observation = game.play_coyote([window + 3] + [window, window + 1] * 10, 5).observation("coyote")
    slipped = game.contacts[-21]
    fall = round((slipped.time + game.delay) * game.fps) - window - 3
    x = list(observation.track.x)
    for n in range(fall - 8, fall + 20):
        x[n] += 4 * min(n - fall + 8, 4) + n % 2 * 2 * (n < fall)
    reading = read_trials(replace(observation, track=replace(observation.track, x=tuple(x))))
    [odd] = [trial for trial in reading.trials if trial.input == slipped.frame]
    assert (odd.speed, odd.doubts, window + 3 in odd.offsets) == (None, ("tracking",), True)
    figure = agree([reading]).figures["coyote"]
    assert (figure.status, figure.min) == ("exact", window)


@pytest.mark.parametrize("protocol", ["buffer", "coyote"])
def test_a_flickering_window_disagrees(protocol):
    for seed in range(20):
        game = Game(seed, flicker=0.5)
        window = getattr(game.truth, protocol)
        offsets = [window, window + 1, window + 1, window + 1, window + 2] * 14
        game = game.play_buffer(offsets) if protocol == "buffer" else game.play_coyote(offsets, 5)
        figure = figures(game, protocol)[protocol]
        assert (figure.status, figure.min, figure.max) == ("disagree", window, window + 1), seed


@pytest.mark.parametrize("has_moments", [True, False], ids=["new", "as engine 1 stored them"])
@pytest.mark.parametrize("protocol", ["jump", "buffer", "coyote"])
def test_confirming_an_event_never_widens_a_figure(protocol, has_moments):
    exact = 0
    for seed in range(25):
        game = play(Game(seed), protocol)
        observation = game.observation(protocol)
        reading = read_trials(observation)
        if not has_moments:
            reading = replace(reading, trials=tuple(replace(trial, moments={}) for trial in reading.trials))
        before = agree([reading]).figures
        exact += any(figure.status == "exact" for figure in before.values())
        events = [
            (at, event, frame)
            for at, trial in enumerate(reading.trials)
            for event in EVENTS
            if (frame := getattr(trial, event)) is not None and event not in trial.slack
        ]
        for at, event, frame in game.random.sample(events, 12):
            confirmed = correct(reading, observation.frame_times, {at: EventFrames(**{event: frame})})
            for name, figure in agree([confirmed]).figures.items():
                was = before[name]
                assert (figure.status, figure.min, figure.max) == (was.status, was.min, was.max), (
                    seed,
                    event,
                )
    assert exact >= 3


def test_settling_a_doubtful_ledge_narrows_that_press_alone():
    game = Game(3)
    # A jump that comes before the fall shows is placed by its position alone, which can be in doubt.
    observation = game.play_coyote([0] * 12 + [game.truth.coyote + 1], 2.2).observation("coyote")
    reading = read_trials(observation)
    at, trial = next((at, trial) for at, trial in enumerate(reading.trials) if "left" in trial.slack)
    settled = correct(reading, observation.frame_times, {at: EventFrames(left=trial.left)})
    assert set(settled.trials[at].offsets) < set(trial.offsets)
    assert [t.offsets for t in settled.trials if t.input != trial.input] == [
        t.offsets for t in reading.trials if t is not trial
    ]


@pytest.mark.parametrize("protocol", ["jump", "buffer", "coyote"])
def test_every_contact_is_a_trial_or_is_set_aside_with_a_reason(protocol):
    for seed in range(10):
        game = play(Game(seed), protocol)
        game.stand(40)
        game.press(len(game.frames))  # in a menu, say
        game.stand(60)
        reading = read_trials(game.observation(protocol))
        inputs = [press.input for press in (*reading.trials, *reading.play) if press.input is not None]
        assert sorted(inputs) == sorted(contact.frame for contact in game.contacts)
        [idle] = [press for press in (*reading.trials, *reading.play) if press.input == max(inputs)]
        assert idle.reason == "no_jump"


@pytest.mark.parametrize("protocol", ["buffer", "coyote"])
def test_a_thumb_that_is_timed_loosely_blames_no_game(protocol):
    closed = 0
    for seed in range(40):
        game = play(Game(seed).play_jumps(6), protocol)
        game.contacts = [
            replace(contact, time=contact.time + game.random.gauss(0, 0.0018), doubt=0.0038)
            for contact in game.contacts
        ]
        result = agree([read_trials(game.observation(protocol))])
        figure, truth = result.figures[protocol], getattr(game.truth, protocol)
        assert figure.status != "disagree" and figure.min <= truth <= (figure.max or truth), seed
        assert "input_jitter" not in [finding.cause for finding in result.findings], seed
        closed += figure.status == "exact"
    assert closed >= 3
