"""The traps game: hidden harmful letters, and the best chance of leaving alive."""
