from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from play.services.seats import forbid_reseating
        from play.visitors import merge_guest_on_login
        from scoring.signals import about_to_reseat

        about_to_reseat.connect(forbid_reseating)
        user_logged_in.connect(merge_guest_on_login)
