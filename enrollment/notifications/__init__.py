"""Email to employees."""
