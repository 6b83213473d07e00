"""What features write for people to read: tables of text, and documents as Markdown or HTML."""
