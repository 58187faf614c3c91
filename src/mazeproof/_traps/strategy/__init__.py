"""What a strategy does: its branches, and the odds along each."""
