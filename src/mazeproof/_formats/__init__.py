"""Readers and writers of maze files and saved answers."""
