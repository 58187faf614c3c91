"""What both games and all layers share: maps, limits, errors and small containers."""
