"""Text in, tool calls out."""
