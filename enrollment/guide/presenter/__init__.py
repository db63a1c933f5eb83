"""Policy results as Markdown. Every figure that an employee reads is written here, never by a model."""
