"""Answers for people: words, maps in text, pictures and the playable page.

An answer becomes sentences (`*_words`) and a `Scene` (`*_scene`), which says what to draw but not how.
`terminal` draws a scene in characters, and `picture` in shapes.
"""
