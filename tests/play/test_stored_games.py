"""Games that the engine of 0.1.0 dealt, played and scored. Their file is never made again."""

import json
from pathlib import Path

import pytest

from play import dealing
from play.games import ONLINE_GAMES
from scoring.games import CARD_GAMES
from scoring.services.deals import enter_deal
from scoring.services.sheets import open_clubless_sheet

GAMES = json.loads(Path(__file__).with_name("version-0.1.0-games.json").read_text())


@pytest.mark.parametrize("kept", GAMES, ids=lambda kept: kept["seed"])
def test_a_seed_gives_the_same_cards_and_their_moves_the_same_views_and_standings(kept):
    """The club's sheet allows Kontra and Ramsch, but its deal that all passed was thrown in, and stays so."""
    game = kept["game"]
    sheet = open_clubless_sheet(names="ABCD"[: kept["seats"]], rules=CARD_GAMES[game].rules(**kept["rules"]))
    for number, deal in enumerate(kept["deals"], 1):
        assert dealing.shuffled(game, kept["seed"], number) == deal["cards"]
        log = dealing.replay(sheet, **deal)
        assert (log.to_move, dealing.written(log)) == (None, deal["moves"])
        facts = ONLINE_GAMES[game].facts(log, deal["setup"]["order"])
        state = enter_deal(sheet, author=None, number=number, key=str(number), facts=facts).state
    assert log.view(1) == kept["last_view"]
    figure = {"skat": "total", "thirty_one": "lives"}[game]
    assert [[row.rank, getattr(row, figure)] for row in state.standings] == kept["standings"]
