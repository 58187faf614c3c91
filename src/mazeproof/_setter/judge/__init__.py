"""Holds a program, a saved output or the known wrong solutions to the user's own tests."""
