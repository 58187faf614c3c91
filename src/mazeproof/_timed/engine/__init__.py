"""The timed game with the C++ kernels, for maps of any size."""
