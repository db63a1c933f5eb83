"""Records, the decisions about them, and the coverage lines that follow. Nothing else writes those tables."""
