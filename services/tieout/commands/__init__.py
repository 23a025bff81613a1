"""One module for each subcommand. Each defines `command`, and keeps heavy imports inside it."""
