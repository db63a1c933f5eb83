"""The built-in interpreter for benefits enrollment: text to tool calls, with no model."""

from .reading import read

__all__ = ["read"]
