"""The built-in interpreter: text to tool calls with no model. The shared grammar parses; this adds the subject."""

from .reading import read

__all__ = ["read"]
