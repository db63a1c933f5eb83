"""From a question to the topic or the passage that answers it. docs/answers.md describes the whole."""
