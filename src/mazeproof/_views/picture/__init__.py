"""A scene as an SVG picture, and that picture as a PNG.

The SVG has no ids, classes or style sheet, so that any number of pictures can share a notebook or a page.
"""
