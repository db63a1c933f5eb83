"""The enrollment journey: one file per step, and the only place where the engine meets policy."""
