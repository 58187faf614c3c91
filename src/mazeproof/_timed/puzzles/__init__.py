"""Fill puzzles: mazes with exactly one path that covers every cell."""
