"""Documents that HR asks of employees: checking a file, uploads, decisions and reminders."""
