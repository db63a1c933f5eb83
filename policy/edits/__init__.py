"""Edits to a plan year that reach people: previewed, confirmed, and undone."""
