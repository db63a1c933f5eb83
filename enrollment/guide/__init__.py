"""The benefits flow: the only place where the engine meets the rules."""
