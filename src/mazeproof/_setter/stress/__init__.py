"""Runs someone's program on legal inputs until it fails, then shrinks that input."""
