"""One plan year of one employer, as a TOML file. docs/plan-file.md describes it."""
