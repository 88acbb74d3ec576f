from celery import shared_task

from imports.services.work import work


@shared_task(name="imports.work")
def work_on(pk: str, version: int) -> None:
    work(pk, version)
