"""The timed game in Python alone: a one-file solver, and what stands in for a missing engine."""
