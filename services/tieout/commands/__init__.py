"""One module for each subcommand. Each defines `command`; an audit's also defines `show`, which prints its result."""

from typing import Any

from typer.core import TyperArgument, TyperOption

VALUE_NAMES = {"<path>": "PATH", "<float>": "NUMBER", "<int>": "NUMBER", "<int range>": "NUMBER"}


def value_name(self: Any, ctx: Any) -> str | None:
    if isinstance(self, TyperArgument) or self.is_flag:
        return None
    return self.metavar or VALUE_NAMES.get(self.display_type(ctx), "TEXT")


# Typer's help gives Python's types, down to `<bool>` after a flag, and has no setting for it.
TyperArgument.display_type_rich = TyperOption.display_type_rich = value_name  # type: ignore[method-assign]
