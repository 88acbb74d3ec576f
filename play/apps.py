from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from play.services.seats import keep_seats
        from play.visitors import keep_history
        from scoring.services.seats import about_to_reseat

        about_to_reseat.connect(keep_seats)
        user_logged_in.connect(keep_history)
