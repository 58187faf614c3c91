"""An alias of `mazeproof._errors.OutOfReach`."""

from mazeproof._errors import OutOfReach as OutOfReach
