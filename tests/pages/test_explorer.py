"""The explorer starts where the report ends, for any company."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tieout.reports.explorer import tabs_for
from tieout_contracts.company import Company, Grant, Raise
from tieout_contracts.position import Figure, PlanMonth, Position
from tieout_shared.display import months, quantity
from tieout_shared.finance.metrics import assess
from tieout_shared.finance.runway import forecast

money = st.integers(-50, 500).map(lambda thousands: 1000.0 * thousands)
rates = st.integers(-20, 100).map(lambda points: points / 100)
amounts = dict.fromkeys(("cash", "burn", "revenue", "mrr", "arpa", "sales_marketing", "new_customers"), money)
figures = st.fixed_dictionaries({}, optional=amounts | dict.fromkeys(("growth", "gross_margin", "churn"), rates))
companies = st.builds(
    Company,
    fundraise=st.none() | st.just(Raise(amount=2e6, close="2027-08", target_runway=20)),
    grants=st.sampled_from([(), (Grant(amount=3e5, start="2027-04", royalty=0.03),)]),
)
positions = st.builds(
    Position,
    company=companies,
    stage=st.just("seed"),
    revenue_model=st.just("saas-plg"),
    basis=st.sampled_from(["actual", "plan"]),
    balance_month=st.just("2027-01"),
    figures=figures.map(lambda known: {name: Figure(value=value) for name, value in known.items()}),
    plan=st.lists(st.builds(PlanMonth, revenue=money, cash_flow=money.map(float.__neg__)), max_size=4),
)


@settings(max_examples=25)
@given(positions)
def test_every_tab_opens_on_the_reports_figures_and_has_an_answer_for_each_setting(position):
    runway = forecast(position)

    tabs = {tab.title: tab for tab in tabs_for(position, runway.scenarios)}

    if runway.risk:
        assert tabs["Runway"].figures[0].start.text == months(runway.planning_months)
    rated = {m.title: m.value is not None and quantity(m.value, m.unit) for m in assess(position).values()}
    for figure in tabs["Unit economics"].figures if "Unit economics" in tabs else ():
        assert figure.start.text == rated[figure.label]
    for tab in tabs.values():
        assert all(all(readout["answers"]) for readout in tab.data["readouts"])
