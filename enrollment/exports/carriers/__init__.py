"""Enrollment files for carriers: who is covered now, set against what each carrier was last sent."""
