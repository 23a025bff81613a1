"""One module for each subcommand. Each defines `command`; an audit's also defines `show`, which prints its result."""

from typer.core import TyperArgument, TyperOption

# Typer's help gives Python's types, down to `<bool>` after a flag, and has no setting for it.
TyperArgument.display_type_rich = lambda self, ctx: None  # type: ignore[method-assign]
TyperOption.display_type_rich = lambda self, ctx: None if self.is_flag else self.metavar or "VALUE"  # type: ignore[method-assign]
