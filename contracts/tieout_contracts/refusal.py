"""Apart from `base`, so that catching it does not load pydantic."""


class Refusal(Exception):
    """The input is unusable. The message is a sentence for the user that names the cause."""
