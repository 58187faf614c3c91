"""The YES side of the timed game: paths that are long, or of a given length. Nothing here proves a NO."""
