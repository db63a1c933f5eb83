"""Who changed what and when, across every model that keeps a history, in any app."""
