"""What every layer needs: errors, limits, translation, files and locks, and reading users' values."""
