"""The one family of errors that a user can cause."""


class Refusal(Exception):
    """A request that cannot be met. The message names the cause and the way out.

    The message is plain text, never markdown, so it may quote what the user typed.
    `place` is that text and the index of the character at fault.
    """

    def __init__(self, message: str, place: tuple[str, int] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place


def quoted(text: str, longest: int = 60) -> str:
    """A user's text, set apart and short enough for a refusal."""
    return f"“{text}”" if len(text) <= longest else f"“{text[: longest - 1]}…”"
