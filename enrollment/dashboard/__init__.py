"""The admin's first page. It makes the same number of queries however many people there are."""
