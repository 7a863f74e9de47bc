"""What to say when Hangtime itself goes wrong. The opposite of a refusal: the file is not to blame."""

OUR_FAULT = "This is a fault in Hangtime itself, and not in your file."


class Fault(Exception):
    """Hangtime has found that it does not work here."""
