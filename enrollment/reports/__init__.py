"""The reports that HR and a broker read. Each takes the same few queries, whatever the size of the company."""
