"""The screens of an import."""
