"""Every rule. Where two flag one cell for a fault of one kind, the earlier has it."""

from tieout_agents.formula_auditor.rules import (
    calculation,
    hardcodes,
    patterns,
    references,
    statements,
    sums,
    values,
)

FORMULA_RULES = (
    hardcodes.typed_over,
    hardcodes.plugged,
    references.lost_anchor,
    patterns.uneven_range,
    patterns.wrong_period,
    patterns.broken_pattern,
    patterns.uneven_spare_range,
    sums.missed_line,
    sums.counted_twice,
    sums.summed_balance,
    references.empty_cell,
    references.misaligned_link,
    values.missing_brackets,
    values.number_as_text,
    values.error_value,
    statements.total_foots,
    statements.balance_sheet_balances,
    statements.cash_rolls_forward,
    statements.cash_agrees,
    statements.years_equal_months,
    references.external_link,
    references.hidden_input,
    hardcodes.buried_constant,
)
RECALCULATION_RULES = (calculation.cycle, calculation.stale_result)
RULES = (*FORMULA_RULES, *RECALCULATION_RULES)
