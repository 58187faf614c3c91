"""What counting and listing raise when they cannot finish."""


class OutOfReach(RuntimeError):  # noqa: N818
    """The paths could not be counted or listed within the time or memory. The message says which ran out."""
