"""What HR must do by a date. Each task follows from the ledger."""
