"""Apps that show how to use the engine. A real deployment installs none of them."""
