"""Exact methods that sweep a narrow map: sets of lengths, counts, and the search behind them."""
