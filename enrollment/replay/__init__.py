"""Replaying scripted conversations, and judging them by their replies and their saved state."""
