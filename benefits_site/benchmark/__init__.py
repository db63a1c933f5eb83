"""Measures real processes, each on a scratch database. docs/performance.md has the method."""
