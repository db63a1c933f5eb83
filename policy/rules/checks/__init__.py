"""Whether a plan year can be used. A plan file and the admin pass the same checks."""
