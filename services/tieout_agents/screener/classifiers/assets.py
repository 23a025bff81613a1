"""The assets that the copy names, and the tier of the riskiest."""

from tieout_agents.screener.prose import Prose
from tieout_agents.screener.rulebook import policy
from tieout_agents.screener.subjects import sold
from tieout_contracts.compliance import AssetClass, RequestType

IMPLIED = {
    "506b": "private_placement",
    "506c": "private_placement",
    "private_fund": "private_placement",
    "reg_cf": "crowdfunding",
}


def classify_asset_class(prose: Prose, note: Prose, request: RequestType) -> AssetClass:
    tiers = {
        asset: tier
        for tier, assets in policy("tiers").items()
        for asset in assets
        if sold(prose, asset) or note.find(asset) or asset == IMPLIED.get(request.offering_type)
    }
    return AssetClass(tier=next(reversed(tiers.values()), "MINIMAL"), assets=tuple(tiers))
