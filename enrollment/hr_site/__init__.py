"""The admin site itself, and the group that may use it."""
