"""What is proved impossible: simple bounds on each block, and branch-and-cut."""
