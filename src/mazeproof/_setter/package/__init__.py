"""A contest problem package. `traps/` and `timed/` hold each game's statement and programs."""
