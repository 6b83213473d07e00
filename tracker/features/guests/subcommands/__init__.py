"""The subcommands for hosting, inviting and the curtain."""
