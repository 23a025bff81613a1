"""Variations on `startup()`. Its Model sheet ends at row 9 and its Inputs sheet at row 5, so additions follow those."""

from support.formulas import line, startup

SAAS = {"revenue_model": "saas-plg"}


def with_inputs(*rows, **lines):
    """The rows start at Inputs!A6."""
    sheets = startup(**lines)
    return sheets | {"Inputs": [*sheets["Inputs"], *rows]}


def with_cash(amount, *rows, **lines):
    sheets = with_inputs(*rows, **lines)
    sheets["Inputs"][3] = ["Opening cash", amount]
    return sheets


def units(formula, *rows, **lines):
    """The units sold, and so revenue, come from the formula."""
    return with_inputs(*rows, units=line("Units", formula), **lines)


def tools(formula, *rows, **lines):
    """A cost, and so cash, comes from the formula."""
    return with_inputs(*rows, tools=line("Tools", formula), **lines)


def growing(**lines):
    """Revenue grows 20% a month, to 7.4 times its start."""
    return startup(units=line("Units", "={p}2*1.2", B=100), **lines)


def funnel(*rows, **lines):
    """Wins 10 customers a month for 1,000 of marketing: a CAC of 100."""
    return with_inputs(*rows, tools=line("Sales and marketing", 1000), won=line("New customers", 10), **lines)


def subscribers(*rows):
    """Each of 100 pays 25 at a margin of 80%, and 10% leave a month: payback is 5 months and LTV/CAC is 2."""
    return funnel(
        *rows,
        units=line("Customers", 100),
        revenue=line("MRR", "={c}2*25"),
        cogs=line("COGS", 500),
        churn=line("Monthly churn", 0.1),
    )


def scaling(*rows, burn):
    """MRR rises 5,000 a month from 100,000, so a burn of 60,000 is a burn multiple of 1."""
    return with_cash(
        9e6,
        *rows,
        revenue=line("MRR", "={p}3+5000", B=100_000),
        costs=line("Total operating expenses", f"={{c}}3+{burn}"),
    )


def dated(periods, *labels, content=2000):
    """One sheet, with a line for each label under the given periods."""
    return {"Model": [["USD", *periods], *([label, *[content] * len(periods)] for label in labels)]}
