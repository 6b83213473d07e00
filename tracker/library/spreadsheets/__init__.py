"""Importing a party or creatures from a spreadsheet."""
