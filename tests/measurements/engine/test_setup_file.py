import copy
import json

import pytest

from measurements.engine import serial
from measurements.engine.refusal import Refusal
from measurements.engine.setup import ButtonMark, CharacterMark, Marks, Setup
from measurements.engine.setup.file import check_fits, read_marks, read_setup, setup_from_mapping

MARKS = {
    "protocol": "buffer",
    "case": "into_wall",
    "game_fps": 59.94,
    "screen": [[100, 30], [700, 20], [710, 380], [90, 390]],
    "button": {"indicator": "light", "box": [600, 450, 30, 28]},
    "character": {"frame": 12, "box": [400, 200, 40, 64]},
    "capture_fps": 240,
}
SETUP = Setup(
    "buffer",
    59.94,
    ((100, 30), (700, 20), (710, 380), (90, 390)),
    ButtonMark("light", (600, 450, 30, 28)),
    CharacterMark(12, (400, 200, 40, 64)),
    "into_wall",
    240,
)
TEXT = json.dumps(MARKS, indent=2)
ABSENT = object()


def changed(path, value):
    marks = holder = copy.deepcopy(MARKS)
    *parents, name = path.split(".")
    for parent in parents:
        holder = holder[parent]
    if value is ABSENT:
        del holder[name]
    else:
        holder[name] = value
    return json.dumps(marks).encode()


def message_of(read, *arguments):
    with pytest.raises(Refusal) as refused:
        read(*arguments)
    assert refused.value.cause == "bad_setup"
    assert refused.value.message.isprintable() and len(refused.value.message) < 300
    return refused.value.message


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_as_editors_save_it(encoding, newline):
    text = TEXT.replace("{\n", '{\n"note": "café", // the second take\n', 1)
    assert read_setup(text.replace("\n", newline).encode(encoding)) == SETUP


@pytest.mark.parametrize(
    "text",
    [
        TEXT.upper(),
        TEXT.replace("game_fps", "gameFps").replace("capture_fps", " Capture FPS "),
        TEXT.replace("240\n", "240,\n").replace("64\n", "64,\n"),
        TEXT.replace('"', "”").replace("  ", "\xa0\xa0"),
        TEXT.replace("{\n", '{"source": "https://example.org/a,]",\n', 1),
        f"```json\n{TEXT}\n```\n",
    ],
    ids=[
        "capitals",
        "other key styles",
        "trailing commas",
        "word processor",
        "a note with a link",
        "Markdown",
    ],
)
def test_as_people_type_it(text):
    assert read_setup(text.encode()) == SETUP


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("game_fps", "59.94"),
        ("game_fps", " 59,94 FPS"),
        ("protocol", " Buffer "),
        ("protocol", "ｂｕｆｆｅｒ"),
        ("case", "Into Wall"),
        ("case", "intoWall"),
        ("character.frame", "12"),
        ("character.frame", 12.0),
        ("button.box", ["600", 450.2, "29.7", 28]),
        ("button.box", {"y": 450, "x": 600, "Width": 30, "height": 28}),
        ("screen", [{"x": x, "y": y} for x, y in MARKS["screen"]]),
    ],
)
def test_other_spellings_of_the_same_value(path, value):
    setup = read_setup(changed(path, value))
    assert setup == SETUP
    assert {type(number) for number in (*setup.button.box, setup.character.frame)} == {int}


@pytest.mark.parametrize("blank", [None, "", ABSENT])
def test_an_optional_field_may_be_blank(blank):
    assert read_setup(changed("capture_fps", blank)).capture_fps is None


def test_a_case_of_ones_own_has_one_spelling():
    assert read_setup(changed("case", "Button  Released")).case == "button_released"


@pytest.mark.parametrize("extra", [{}, {"protocol": "jump", "case": None, "capture_fps": None}])
def test_a_stored_setup_reads_back(extra):
    setup = setup_from_mapping(MARKS | extra)
    assert setup_from_mapping(serial.dump(setup)) == setup
    assert read_setup(json.dumps(serial.dump(setup)).encode()) == setup


A, B, C, D = MARKS["screen"]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("protocol", "dash", "protocol must be jump, coyote, buffer or mixed, but it is “dash”"),
        ("protocol", "\x1b[2J\ud800" + "x" * 999, "protocol must be"),
        ("protocol", "jump", "case is only for buffer and mixed runs"),
        ("case", ABSENT, "case is missing"),
        ("case", 3, "case must be text"),
        ("case", "x" * 41, "up to 40 characters"),
        ("case", "a\0b", "case must be"),
        *(
            ("game_fps", value, "game_fps must be a number from 10 to 1000")
            for value in (0, -60, 1e9, 10**400, float("nan"), float("inf"), "nan", "sixty", True, [60])
        ),
        ("capture_fps", "1,000", "capture_fps must be a number"),
        ("screen", [A, B, C], "screen must be a list of 4"),
        ("screen", [A, B, C, [1, 2, 3]], "screen.bottom_left must be a list of 2"),
        ("screen", [A, [float("nan"), 0], C, D], "screen.top_right.x must be a number"),
        ("screen", [A, D, C, B], "screen run anticlockwise"),
        ("screen", [A, B, D, C], "screen cross"),
        ("screen", [A, B, [200, 100], D], "bend inwards"),
        ("screen", [A, B, B, D], "too close together"),
        ("screen", [[0.1, 0.1], [0.8, 0.1], [0.8, 0.7], [0.1, 0.7]], "too close together"),
        ("button", [1, 2, 3, 4], "button must be an object with indicator, box"),
        ("button.indicator", "sound", "button.indicator must be travel or light"),
        ("button.box", None, "has no button.box"),
        ("button.box", [600, 450, 0, 28], "button.box.width must be a number from 2"),
        ("character.box", [400, 200, 40, -64], "character.box.height"),
        ("character.box", [720, 200, 40, 64], "character.box [720, 200, 40, 64] lies outside"),
        ("character.frame", -1, "character.frame must be a whole number"),
        ("character.frame", 1.5, "character.frame must be a whole number"),
        ("Protocol", "jump", "protocol is given twice"),
    ],
)
def test_the_message_names_the_field(path, value, words):
    assert words in message_of(read_setup, changed(path, value))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"[1, 2]", "must be an object"),
        (TEXT.replace('"buffer",', '"buffer"').encode(), "line 3, column 3"),
        (TEXT[:-30].encode(), "not valid JSON"),
        (TEXT.replace('"frame"', '"frame": 3, "frame"').encode(), "character.frame is given twice"),
        (TEXT.replace("capture_fps", "captrue_fps").encode(), "Did you mean capture_fps?"),
        (TEXT.replace("59.94", "9" * 5000).encode(), "game_fps must be"),
        (b"[" * 100_000, "nested too deeply"),
        (bytes(range(256)), "not valid JSON"),
        (b" " * 1_000_001, "over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_no_setup(data, words):
    assert words in message_of(read_setup, data)


@pytest.mark.parametrize(
    ("size", "words"),
    [
        ((960, 477, 13), "button.box [600, 450, 30, 28]"),
        ((960, 540, 12), "character.frame is 12, but this video has frames 0 to 11"),
    ],
)
def test_marks_must_fit_the_video(size, words):
    check_fits(SETUP, 710, 478, 13)
    assert words in message_of(check_fits, SETUP, *size)


def test_a_corner_may_be_a_little_out_of_shot_but_not_marked_on_a_larger_copy():
    marks = Marks(screen=SETUP.screen)
    check_fits(marks, 690, 540, 13)
    assert "corner [700, 20] of screen lies outside the 480 × 540" in message_of(
        check_fits, marks, 480, 540, 13
    )


def test_any_mark_may_be_left_out_of_a_partial_setup():
    assert read_marks(b"{}") == Marks(protocol="mixed")
    assert read_marks(b'{"game_fps": "30 fps", "variant": "Running"}') == Marks(
        game_fps=30, variant="Running"
    )
    assert read_marks(changed("game_fps", SETUP.game_fps)).whole() == SETUP
    assert "Did you mean protocol" in message_of(read_marks, b'{"protocl": "jump"}')
    assert "has no game_fps" in message_of(read_setup, changed("game_fps", ABSENT))


def test_the_button_may_be_anywhere_in_the_picture_but_not_beyond():
    check_fits(read_setup(changed("button.box", [300, 100, 20, 20])), 960, 540, 13)
    assert "button.box" in message_of(
        check_fits, read_setup(changed("button.box", [-1, 0, 20, 20])), 960, 540, 13
    )
