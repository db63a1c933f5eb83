"""What every page of a plan year's set-up is made of: fields, forms within forms, and a save that is checked."""
