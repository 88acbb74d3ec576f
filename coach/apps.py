from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"

    def ready(self) -> None:
        from coach.services.guests import hand_over
        from play.services.profiles import about_to_merge

        about_to_merge.connect(hand_over)
