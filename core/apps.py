from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        from corsheaders.signals import check_request_enabled

        from core.api.cors import is_a_token_request

        check_request_enabled.connect(is_a_token_request)
