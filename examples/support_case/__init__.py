"""A second flow on the same engine: returns and billing disputes at a fictional shop."""
