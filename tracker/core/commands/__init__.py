"""The command language: its parser, the table of verbs, their options, and matching typed names."""
