"""Reading HR's files: the employee census and the provider directory."""
