"""What the rules found, as Markdown. Code writes every figure that an employee reads, and never a model."""
