"""The resolver on the screen: it asks for each die and lookup, shows its work, and applies the result."""
