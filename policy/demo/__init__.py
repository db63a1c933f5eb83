"""A fictional employer and its people, as ordinary rows that HR can edit."""
