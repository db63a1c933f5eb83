"""Measures real server processes over loopback HTTP, on a database of its own. docs/performance.md has the method."""
