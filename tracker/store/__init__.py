"""Files: saves, encounters, rulesets and the library."""
