from django.urls import path

from photos import api
from photos.services.corrections import accept_deal, remove_deal
from photos.views import deals, review, uploads

_DEAL = "photos/<uuid:pk>/deals/<int:number>"

pages = [
    path("clubs/<uuid:pk>/photos", uploads.club_photos, name="club_photos"),
    path("events/<uuid:pk>/photos", uploads.event_photos, name="event_photos"),
    path("sheets/<uuid:pk>/photos", uploads.sheet_photos, name="sheet_photos"),
    path("photos/<uuid:pk>", review.photo, name="photo"),
    path("photos/<uuid:pk>/picture.webp", review.picture, name="photo_picture"),
    path("photos/<uuid:pk>/sheet", review.choose_sheet, name="photo_sheet"),
    path("photos/<uuid:pk>/undo", review.undo, name="undo_photo"),
    path("photos/<uuid:pk>/discard", review.discard, name="discard_photo"),
    path(_DEAL, deals.deal, name="photo_deal"),
    path(f"{_DEAL}/add", deals.deal, {"adds": True}, name="add_photo_deal"),
    path(f"{_DEAL}/preview", deals.preview, name="photo_preview"),
    path(f"{_DEAL}/accept", deals.step, {"action": accept_deal}, name="accept_photo_deal"),
    path(f"{_DEAL}/remove", deals.step, {"action": remove_deal}, name="remove_photo_deal"),
]

endpoints = [
    path("clubs/<str:pk>/photos", api.ClubPhotos.as_view()),
    path("sheets/<str:pk>/photos", api.SheetPhotos.as_view()),
    path("photos/<str:pk>", api.OnePhoto.as_view()),
    path("photos/<str:pk>/picture", api.PhotoPicture.as_view()),
    path("photos/<str:pk>/deals", api.PhotoDeals.as_view()),
    path("photos/<str:pk>/deals/<int:number>", api.PhotoDeal.as_view()),
    path("photos/<str:pk>/deals/<int:number>/accept", api.AcceptPhotoDeal.as_view()),
    path("photos/<str:pk>/deals/<int:number>/remove", api.RemovePhotoDeal.as_view()),
    path("photos/<str:pk>/confirm", api.ConfirmPhoto.as_view()),
    path("photos/<str:pk>/undo", api.UndoPhoto.as_view()),
]
