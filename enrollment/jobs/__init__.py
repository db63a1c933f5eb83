"""Long work on the ledger and the chats, and the clock that starts some of it."""
