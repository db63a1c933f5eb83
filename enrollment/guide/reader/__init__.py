"""The built-in interpreter for benefits enrollment: text -> tool calls, with no model."""

from .reader import read

__all__ = ["read"]
