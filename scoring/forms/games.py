from django.http import QueryDict

from scoring.forms.deal import DealForm
from scoring.forms.skat import SkatDealForm
from scoring.forms.thirty_one import ThirtyOneDealForm
from scoring.state import SheetState, SkatState, StoredDeal


def deal_form(
    data: QueryDict | None, state: SheetState, number: int, stored: StoredDeal | None = None
) -> DealForm:
    if isinstance(state, SkatState):
        return SkatDealForm(data, state, number, stored)
    return ThirtyOneDealForm(data, state, number, stored)
