"""All that an employee can ask for. A button, a form, a model and the built-in reader each make one of these calls."""
