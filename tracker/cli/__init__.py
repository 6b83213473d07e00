"""The command line. Each group of subcommands has a module, with their arguments beside their functions."""
