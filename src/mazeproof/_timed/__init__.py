"""The timed game: a path of exactly T steps that never repeats a cell."""
