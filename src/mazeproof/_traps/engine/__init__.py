"""The traps game with the C++ kernel."""
