from django.utils.translation import gettext_lazy as _

from engine.skat import rules
from scoring.games.base import GameDefinition
from scoring.games.skat import api, deal_form, forms, layout, offline, state
from scoring.models import CardGame

SKAT = GameDefinition(
    key=CardGame.SKAT,
    seats=rules.SEATS,
    state=state.SkatState,
    rules=rules.Rules,
    presets=rules.PRESETS,
    usual_deals=rules.usual_deals,
    deals_per_round=lambda seats: seats,
    quick_starts={"plain": "Skat"},
    rule_phrases=layout.rule_phrases,
    rules_form=forms.SkatRulesForm,
    new_sheet_form=forms.NewSkatSheetForm,
    deal_form=deal_form.SkatDealForm,
    points_label=_("Game points"),
    lists_totals=True,
    standings_context=layout.standings_context,
    sheet_context=layout.sheet_context,
    result_figures=layout.result_figures,
    schema_name="Skat",
    rules_serializer=api.SkatRulesSerializer,
    facts_serializer=api.SkatSheetFactsSerializer,
    standing_serializer=api.SkatStandingSerializer,
    totals_serializers=[api.ColumnSerializer],
    totals_serializer=lambda rules: api.ColumnSerializer,
    deal_answer=api.deal_answer,
    standing_answers=api.standing_answers,
    offline_counting=offline.counting,
    offline_tables=offline.TABLE_FILES,
)
