from django.utils.translation import gettext_lazy as _

from engine.thirty_one import rules
from scoring.games.base import GameDefinition
from scoring.games.thirty_one import api, deal_form, forms, layout, offline, state
from scoring.models import CardGame

THIRTY_ONE = GameDefinition(
    key=CardGame.THIRTY_ONE,
    seats=rules.SEATS,
    state=state.ThirtyOneState,
    rules=rules.Rules,
    presets=rules.PRESETS,
    usual_deals=lambda own, seats: rules.usual_deals(own),
    deals_per_round=lambda seats: 1,
    quick_starts={"pennies": "31", "schwimmen": _("Schwimmen")},
    rule_phrases=layout.rule_phrases,
    rules_form=forms.ThirtyOneRulesForm,
    new_sheet_form=forms.NewThirtyOneSheetForm,
    deal_form=deal_form.ThirtyOneDealForm,
    points_label=_("Points"),
    lists_totals=False,
    standings_context=layout.standings_context,
    sheet_context=layout.sheet_context,
    result_figures=layout.result_figures,
    schema_name="ThirtyOne",
    rules_serializer=api.ThirtyOneRulesSerializer,
    facts_serializer=api.ThirtyOneFactsSerializer,
    standing_serializer=api.ThirtyOneStandingSerializer,
    totals_serializers=[api.HandPointsSerializer, api.PlaceSerializer],
    totals_serializer=lambda rules: api.HandPointsSerializer if rules.for_points else api.PlaceSerializer,
    deal_answer=api.deal_answer,
    standing_answers=api.standing_answers,
    offline_counting=offline.counting,
    offline_tables=offline.TABLE_FILES,
)
