"""Verifies an answer to a trap maze. It shares no code with the solvers."""
