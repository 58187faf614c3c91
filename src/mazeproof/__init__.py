"""Exact answers, with evidence, for two grid-maze games."""
