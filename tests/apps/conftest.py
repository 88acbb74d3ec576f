from tests.play.conftest import sent
from tests.stammtisch.test_access import address, bodies, match_day

__all__ = ["address", "bodies", "match_day", "sent"]
