from collections.abc import Iterator

from tieout_contracts.analyses import Shortfall, UnitEconomics
from tieout_contracts.audits.review import GatePassed
from tieout_shared.agent import Agent, Run
from tieout_shared.finance.metrics import assess

LINES = {
    "gross_margin": ("gross margin", "revenue and COGS lines in the model"),
    "sales_marketing": ("sales and marketing spend", "a “Sales and marketing” line in the model"),
    "new_customers": ("new customers", "a “New customers” line in the model"),
    "arpa": ("revenue per customer", "MRR and customer lines in the model"),
    "churn": ("churn", "a “Churned customers” line, or a “Monthly churn” input"),
    "burn": ("burn", "--burn"),
}


def analyse(dossier: GatePassed, run: Run) -> Iterator[UnitEconomics]:
    figures = dossier.position.figures
    shortfall = (Shortfall(lacks=what, supply_with=how) for name, (what, how) in LINES.items() if name not in figures)
    metrics = tuple(assess(dossier.position).values())
    yield UnitEconomics(stamp=dossier.stamp(), metrics=metrics, shortfall=tuple(shortfall))


AGENT: Agent = {GatePassed: analyse}
