"""Tools for coaches and setters: `stress`, `generate`, `validate` and `export`."""
