"""What the methods for one block know of the rest of the map, when the door is anywhere.

A path may leave the block at a *gate*. They write it with a MOVE_BEYOND for each move that it can make after
that, so its length is what it is worth.
"""

Gates = dict[int, int]  # the most moves beyond each gate, by its index in the block's box

MOVE_BEYOND = "+"
