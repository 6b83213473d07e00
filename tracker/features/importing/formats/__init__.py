"""Reading other programs' files: workbooks, JSON and XML."""
