"""The operating figures behind the metrics, each over the same window of months."""

import math
from collections.abc import Iterator, Sequence

from tieout_contracts.position import Figure
from tieout_shared.finance.position.cash import gross_profit
from tieout_shared.finance.timeline import Amount, Monthly, Timeline, changes, combined, mean, scaled, total
from tieout_shared.periods import month_name

Named = Iterator[tuple[str, Figure]]


def window_of(timeline: Timeline) -> range:
    """The last twelve actual months; with no actuals, the first twelve that have revenue."""
    if (end := timeline.last_actual) is not None:
        return range(min(max(timeline.first, end - 11), end), end + 1)
    sales = timeline["revenue"] or timeline["mrr"]
    start = min((month for month, amount in sales.items() if amount.value > 0), default=timeline.first)
    return range(start, min(start + 11, max((start, *sales) if sales else (start, timeline.last))) + 1)


def span(months: Sequence[int]) -> str:
    return month_name(months[0]) + (f" to {month_name(months[-1])}" if len(months) > 1 else "")


def recurring(timeline: Timeline) -> Monthly:
    return timeline["mrr"] or scaled(timeline["arr"], 1 / 12)


def operating_figures(timeline: Timeline, flows: Monthly, subscription: bool) -> dict[str, Figure]:
    window = window_of(timeline)
    mrr = recurring(timeline) or (timeline["revenue"] if subscription and timeline.step == 1 else {})
    return dict(
        (
            *levels(timeline, mrr, window[-1]),
            *averages(timeline, window),
            *growth(timeline, mrr or timeline["revenue"], window),
            *efficiency(timeline, mrr, flows, window),
            *retention(timeline, mrr, window),
        )
    )


def levels(timeline: Timeline, mrr: Monthly, month: int) -> Named:
    stocks = {"mrr": mrr, "arr": timeline["arr"] or scaled(mrr, 12)}
    stocks |= {name: timeline[name] for name in ("customers", "headcount")}
    yield from ((name, line[month].figure(f"at {month_name(month)}")) for name, line in stocks.items() if month in line)
    customers, sales = timeline["customers"].get(month), (mrr or timeline["revenue"]).get(month)
    if sales and customers and customers.value > 0:
        arpa = combined(sales.value / customers.value, (sales, customers))
        yield "arpa", arpa.figure(f"{'MRR' if mrr else 'revenue'} / customers at {month_name(month)}")


def averages(timeline: Timeline, window: range) -> Named:
    both = [month for month in window if month in timeline["sales_marketing"] and month in timeline["new_customers"]]
    for name in ("sales_marketing", "new_customers"):
        if amount := mean(timeline[name], both or window):
            yield name, amount.figure(f"monthly average, {span(both or window)}")
    revenue, gross = mean(timeline["revenue"], window), mean(gross_profit(timeline), window)
    if revenue and gross and revenue.value > 0:
        yield "gross_margin", combined(gross.value / revenue.value, (revenue, gross)).figure(f"over {span(window)}")
    customers, lost = timeline["customers"], timeline["lost_customers"]
    months = [month for month in window if month in lost and month - 1 in customers]
    left, base = mean(lost, months), mean(customers, [month - 1 for month in months])
    if left and base and base.value > 0:
        how = f"lost customers / opening customers, {span(months)}"
        yield "churn", combined(left.value / base.value, (left, base)).figure(how)
    elif rate := mean(timeline["churn_rate"], [month for month in window if month in timeline["churn_rate"]]):
        yield "churn", rate.figure(f"the model's rate by the month, {span(window)}")


def growth(timeline: Timeline, sales: Monthly, window: range) -> Named:
    end = window[-1]
    intervals = (
        range(6, 2, -1) if timeline.step == 1 else range(timeline.step * max(6 // timeline.step, 1), 0, -timeline.step)
    )
    start = next((end - n for n in intervals if end - n in sales and sales[end - n].value > 0), None)
    if end not in sales or sales[end].value <= 0:
        return
    if start is not None and timeline.last_actual is not None:
        rate = (sales[end].value / sales[start].value) ** (1 / (end - start)) - 1
        yield "growth", combined(rate, (sales[start], sales[end])).figure(f"compounded, {span([start, end])}")
    if (before := sales.get(end - 12)) and before.value > 0:
        rate = sales[end].value / before.value - 1
        yield "yearly_growth", combined(rate, (before, sales[end])).figure(span([end - 12, end]))


def efficiency(timeline: Timeline, mrr: Monthly, flows: Monthly, window: range) -> Named:
    burn, gains = scaled(flows, -1), scaled(changes(mrr), 12)
    months = [month for month in window if month in gains and month in burn]
    if len(months) >= 3 and (spent := total(burn, months)) and (gained := total(gains, months)):
        yield "period_burn", spent.figure(span(months))
        yield "arr_gained", gained.figure(span(months))
    if len(window) == 12 and (spent := total(burn, window)) and (earned := total(timeline["revenue"], window)):
        yield "year_burn", spent.figure(span(window))
        yield "year_revenue", earned.figure(span(window))
    last, prior = window[-3:], window[-6:-3]
    now, before = total(timeline["revenue"], last), total(timeline["revenue"], prior)
    if (
        timeline.step <= 3
        and len(prior) == 3
        and now
        and before
        and (spend := total(timeline["sales_marketing"], prior))
    ):
        yield "quarter_revenue_gain", combined(now.value - before.value, (now, before)).figure(span(last))
        yield "prior_quarter_sales_marketing", spend.figure(span(prior))


def retention(timeline: Timeline, mrr: Monthly, window: range) -> Named:
    """A model's movements cover all customers, so their monthly rates are compounded over the opening cohort."""
    months = [m for m in window if m in timeline["lost_mrr"] and m - 1 in mrr and mrr[m - 1].value > 0]
    if len(months) < 3:
        return
    opening, cited = mrr[months[0] - 1], [mrr[month - 1] for month in months]

    def kept(signs: dict[str, int]) -> Amount:
        moves = [[(sign, timeline[name][m]) for name, sign in signs.items() if m in timeline[name]] for m in months]
        rates = [1 + sum(s * a.value for s, a in move) / base.value for move, base in zip(moves, cited, strict=True)]
        share = max(math.prod(rates), 0) ** (12 / len(months))
        return combined(opening.value * share, (*cited, *(amount for move in moves for _, amount in move)))

    after_loss = kept({"lost_mrr": -1})
    gross = kept({"lost_mrr": -1, "contraction_mrr": -1})
    net = kept({"lost_mrr": -1, "contraction_mrr": -1, "expansion_mrr": 1})
    how = f"monthly rates over {span(months)}, compounded to a year"
    yield "cohort_mrr", opening.figure(f"at {month_name(months[0] - 1)}")
    yield "cohort_lost", Amount(opening.value - after_loss.value, after_loss.cells).figure(how)
    yield "cohort_contraction", Amount(after_loss.value - gross.value, gross.cells).figure(how)
    yield "cohort_expansion", Amount(net.value - gross.value, net.cells).figure(how)
