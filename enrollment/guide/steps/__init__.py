"""One file for each step of the benefits flow, and for the tools that every step shares."""
