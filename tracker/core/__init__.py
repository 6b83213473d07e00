"""All that it takes to play one fight. It imports no feature, and no Textual."""
