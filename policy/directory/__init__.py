"""Who works here: their employment, their sign-ins, and the census that brings them in."""
