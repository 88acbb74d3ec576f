from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from clubs.feed import collect_dependents
        from clubs.models import Membership
        from clubs.services import about_to_lock, about_to_remove, player_changed, record_corrected
        from scoring.signals import (
            about_to_amend,
            about_to_give_back,
            consequences_asked,
            delegate_asked,
            sheet_amended,
        )
        from tournaments.cash.dues import keep_closed_years, keep_past_dues
        from tournaments.events.services.lock import lock_events_of_player
        from tournaments.events.services.rankings import update_rankings_of_player
        from tournaments.events.services.table_sheets import (
            check_amendment,
            mark_reordered,
            overturned_by_sheet,
        )
        from tournaments.federation.services.links import revoke_owners_links
        from tournaments.feed import add_dependents
        from tournaments.leagues.access import admit_to_list
        from tournaments.seasons.services.seasons import release_sheet
        from tournaments.seasons.wording import announce_amendment

        about_to_lock.connect(lock_events_of_player)
        about_to_remove.connect(keep_closed_years)
        player_changed.connect(keep_past_dues)
        record_corrected.connect(update_rankings_of_player)
        collect_dependents.connect(add_dependents)
        sheet_amended.connect(announce_amendment)
        about_to_amend.connect(check_amendment)
        sheet_amended.connect(mark_reordered)
        consequences_asked.connect(overturned_by_sheet)
        about_to_give_back.connect(release_sheet)
        delegate_asked.connect(admit_to_list)
        for signal in (post_save, post_delete):
            signal.connect(revoke_owners_links, Membership)
