def chain(cells: str, width: int) -> tuple[list[str], list[tuple[int, int, list[str]]]] | None:
    """Return the links and each block's top, left and rows, or None if the door cannot be reached."""
