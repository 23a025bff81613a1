"""Sixty months of burn under a scenario, and the cash that is left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from tieout_contracts.analyses import Scenario
from tieout_contracts.position import Position
from tieout_shared.periods import month_name, month_number

HORIZON = 60
GROWTH_DECAY = 0.97
DECISION_LEAD_MONTHS = 12


@dataclass(frozen=True)
class Path:
    revenue: Sequence[float]
    burn: Sequence[float]


def margin_of(position: Position) -> float:
    margin = position.value("gross_margin")
    return 1.0 if margin is None else margin


def cost_factor(position: Position, step: float, fx: float) -> float:
    return (1 + step) * (1 + fx * (position.value("foreign_cost_share") or 0))


def grown(position: Position, growth: float, step: float = 0, fx: float = 0) -> Path:
    """From today's burn and revenue, with growth that fades."""
    margin, revenue = margin_of(position), position.value("revenue") or 0
    fixed = position.figures["burn"].value + revenue * margin
    balance = month_number(position.balance_month)
    hires = [(month_number(h.start) - balance, h.count * h.annual_salary * (1 + h.burden) / 12) for h in position.hires]
    factor, revenues, burns = cost_factor(position, step, fx), [], []
    for month in range(1, HORIZON + 1):
        revenue *= 1 + growth * GROWTH_DECAY ** (month - 1)
        payroll = sum(cost for start, cost in hires if 0 < start <= month) if hires else 0
        revenues.append(revenue)
        burns.append((fixed + payroll) * factor - revenue * margin)
    return Path(revenues, burns)


def planned(position: Position, kept: float = 1, step: float = 0, fx: float = 0) -> Path:
    """The model's own flows, keeping a share of the revenue above its first month's. Its last month repeats."""
    plan = [*position.plan, *[position.plan[-1]] * HORIZON][:HORIZON]
    margin, factor, start = margin_of(position), cost_factor(position, step, fx), plan[0].revenue
    revenues = [month.revenue - (1 - kept) * max(month.revenue - start, 0) for month in plan]
    costs = [month.revenue * margin - month.cash_flow for month in plan]
    burns = [cost + abs(cost) * (factor - 1) - sales * margin for cost, sales in zip(costs, revenues, strict=True)]
    return Path(revenues, burns)


def cash_curve(position: Position, opening: float, path: Path) -> list[float]:
    flows = [-burn for burn in path.burn]
    balance = month_number(position.balance_month)
    for grant in position.company.grants:
        start, owed = month_number(grant.start) - balance - 1, grant.amount
        for month, revenue in enumerate(path.revenue):
            royalty = min(owed, grant.royalty * revenue) if month >= start else 0
            owed -= royalty
            flows[month] += grant.amount / grant.months * (start <= month < start + grant.months) - royalty
    if payment := position.company.debt_repayment:
        debt = position.value("debt") or 0
        flows = [flow - min(payment, max(debt - payment * month, 0)) for month, flow in enumerate(flows)]
    return list(accumulate(flows, initial=opening))


def months_until_empty(cash: Sequence[float]) -> float | None:
    month = next((month for month, balance in enumerate(cash) if balance < -1e-6), None)
    if not month:
        return None if month is None else 0.0
    return month - 1 + cash[month - 1] / (cash[month - 1] - cash[month])


def month_of_empty(position: Position, months: float) -> int:
    return month_number(position.balance_month) + math.ceil(round(months, 6))


def is_default_alive(months: float | None, path: Path) -> bool:
    return months is None and path.burn[-1] <= 1e-6


def scenario(name: str, how: str, position: Position, opening: float, path: Path) -> Scenario:
    cash = cash_curve(position, opening, path)
    months, balance = months_until_empty(cash), month_number(position.balance_month)
    empty = None if months is None else month_of_empty(position, months)
    burning = [month for month, burn in enumerate(path.burn, 1) if burn > 1e-6]
    return Scenario(
        name=name,
        how=how,
        months=months,
        default_alive=is_default_alive(months, path),
        cash_out_month=None if empty is None else month_name(empty),
        decision_month=None if empty is None else month_name(max(empty - DECISION_LEAD_MONTHS, balance)),
        break_even_month=None if HORIZON in burning else max(burning, default=0) + 1,
        lowest_cash=min(cash),
        cash=tuple(round(amount, 2) for amount in cash),
    )
