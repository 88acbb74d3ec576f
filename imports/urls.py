from django.urls import path

from imports import api, views

pages = [
    path("check", views.check, name="check"),
    path("check/paper", views.check_paper, name="check_paper"),
    path("clubs/<uuid:pk>/imports", views.imports, name="imports"),
    path("imports/<uuid:pk>", views.one_import, name="import"),
    path("imports/<uuid:pk>/undo", views.undo, name="undo_import"),
    path("imports/<uuid:pk>/discard", views.discard, name="discard_import"),
]

endpoints = [
    path("check", api.Check.as_view()),
    path("clubs/<str:pk>/imports", api.Imports.as_view()),
    path("imports/<str:pk>", api.OneImport.as_view()),
    path("imports/<str:pk>/start", api.StartImport.as_view()),
    path("imports/<str:pk>/undo", api.UndoImport.as_view()),
]
