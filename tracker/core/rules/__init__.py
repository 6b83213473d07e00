"""The arithmetic of the rules, as pure functions over a ruleset."""
