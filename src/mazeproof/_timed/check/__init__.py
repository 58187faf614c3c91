"""Verifies the evidence of an answer from the map alone. It shares no code with the solvers."""
