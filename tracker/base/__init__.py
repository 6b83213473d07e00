"""What every layer needs: refusals, translation, names, and reading what people save."""
