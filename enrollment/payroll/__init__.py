"""What payroll has taken, what is still owed, and the stored pay runs that settle it."""
