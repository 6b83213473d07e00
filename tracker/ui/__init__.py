"""The screens of the core, and all that the features' screens are built from. It imports no feature."""
