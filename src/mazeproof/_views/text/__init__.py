"""Answers in words, and maps in characters."""
