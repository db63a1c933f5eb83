"""One file per step. Steps are plain Python: they read through `Shop`, and write by returning effects."""
