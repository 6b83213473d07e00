"""The subcommands that import and export."""
