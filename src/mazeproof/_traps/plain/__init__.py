"""The traps game in Python alone: a one-file solver, and its use under limits."""
