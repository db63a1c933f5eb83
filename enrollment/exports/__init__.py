"""The files that leave for payroll and the carriers. They read pay runs and coverage lines, never a draft."""
