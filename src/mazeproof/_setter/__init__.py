"""Tools for coaches and setters: `stress`, `judge`, `generate`, `validate` and `export`."""
