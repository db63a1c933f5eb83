"""Reading a message with a language model. It serves any flow, and trusts nothing that the model sends back."""
