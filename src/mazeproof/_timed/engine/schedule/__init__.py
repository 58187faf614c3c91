"""The strategy of search on maps of any size: which block and which method gets the next turn."""
