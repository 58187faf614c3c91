"""Runs one call over many mazes, on local processes or any executor."""
