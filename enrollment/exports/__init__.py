"""The files that leave for payroll and the carriers. They read coverage lines, never a draft, and write nothing."""
