"""A plan's rates as a grid that takes a paste from a spreadsheet."""
