"""The statement and programs of the traps package. The programs keep to Python 3.9, for PyPy."""
