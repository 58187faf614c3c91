"""The phases of a block's turn, and the debug log that reports them."""

import logging
from enum import Enum

log = logging.getLogger("mazeproof.timed")


class Phase(Enum):
    """The methods that work on a block, in the order in which a turn may run them."""

    FLOW_BOUND = "flow bound"
    AIM = "aim"
    LOCAL_SEARCH = "local search"
    BRANCH_AND_CUT = "branch-and-cut"
    ONE_RESIDUE = "one remainder"
    FILL_GAPS = "fill gaps"
    SWEEP = "frontier sweep"
    DEPTH_FIRST = "depth-first search"


class Top(Enum):
    """How far the work on a block's longest path has come."""

    UNTRIED = "a short local search comes first"
    CLIMBED = "branch-and-cut comes next"
    PROVING = "branch-and-cut is under way"
    POSTPONED = "branch-and-cut has not yet fitted in the limits"
    ENDED = "branch-and-cut has ended, and is not begun again"
