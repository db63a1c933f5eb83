"""Getting an installation, and each new plan year, ready for enrollment."""
