"""Finds certificates for what a search has settled. It is plain Python, built on the checker's parts."""
