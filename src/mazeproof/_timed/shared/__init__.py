"""The parts of a search that `plain/` and `engine/` both use."""
