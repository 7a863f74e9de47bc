from measurements.engine.results import Advice, Figure, Quantity, Result
from measurements.inspection import wording


def test_each_speed_has_its_own_advice():
    slow = Figure("open", 2, 5, label="slow", needs="Press later.", advice=Advice("later", 10))
    fast = Figure("open", 2, 5, label="fast", needs="Press earlier.", advice=Advice("earlier", 10))
    window = Figure("open", 2, 5, needs="Press later. Press earlier.", parts=(slow, fast))
    remarks = wording.figure_remarks(Result({"coyote": window}))
    assert remarks == ["Coyote, slow: Press later.", "Coyote, fast: Press earlier."]


def test_motion_is_rounded_outwards():
    result = Result({}, motion={"jump_height": Quantity(0.2719, 0.2751, "screen heights", 3)})
    assert wording.motion_rows(result) == [("Jump height", "0.271", "0.276", "screen heights", "3")]
