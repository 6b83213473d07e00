"""What all subcommands share: their common arguments, their output, and a fight as text and as JSON."""
