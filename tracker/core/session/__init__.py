"""The one door through which a front end looks at a fight and changes it."""
