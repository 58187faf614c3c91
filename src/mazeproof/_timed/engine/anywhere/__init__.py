"""The door anywhere: the longest path through a tree of blocks. docs/method-timed.md gives the method."""
