"""Claude proposes; code checks what it says against the source before it counts."""

from tieout_shared.claude.asking import ClaudeUnavailable, ask
from tieout_shared.claude.replies import json_object_in, quoted_span, spells_a_number

__all__ = ["ClaudeUnavailable", "ask", "json_object_in", "quoted_span", "spells_a_number"]
