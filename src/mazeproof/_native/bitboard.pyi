def solve(
    cells: str, width: int, time: int, max_steps: int, steps_before_table: int, table_bits: int
) -> tuple[int, int, int, bool, str]:
    """Return the three numbers of a Survey, whether the search finished, and the path (empty if none)."""

def count_steps(cells: str, width: int, time: int, order: str, most: int, seconds: float) -> int:
    """Return the steps, up to `most`, of a search pruned by distance alone that tries moves in `order`."""
