from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class BackupsConfig(AppConfig):
    name = "stammtisch.backups"

    def ready(self) -> None:
        from stammtisch.backups.automatic import back_up_before_migrate

        pre_migrate.connect(back_up_before_migrate, sender=self)
