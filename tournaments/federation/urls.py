from django.urls import path

from tournaments.federation import api, views

pages = [
    path("link/<slug:code>", views.open_link, name="open_link"),
    path("links/<uuid:pk>/revoke", views.revoke, name="revoke_link"),
    path("clubs/<uuid:pk>/member-clubs", views.member_club_list, name="member_clubs"),
    path("member-clubs/<uuid:pk>", views.member_club, name="member_club"),
    path("member-clubs/<uuid:pk>/edit", views.edit, name="edit_member_club"),
    path("member-clubs/<uuid:pk>/remove", views.remove, name="remove_member_club"),
    path("member-clubs/<uuid:pk>/link", views.issue_link, name="member_club_link"),
    path("member-clubs/<uuid:pk>/connect", views.connect, name="connect_member_club"),
    path("member-clubs/<uuid:pk>/disconnect", views.disconnect, name="disconnect_member_club"),
    path("member-clubs/<uuid:pk>/share", views.share_players, name="share_players"),
    path("member-players/<uuid:pk>", views.player, name="member_player"),
]

endpoints = [
    path("link/<slug:code>", api.OpenLink.as_view()),
    path("clubs/<str:pk>/links", api.ClubLinks.as_view()),
    path("links/<str:pk>", api.OneLink.as_view()),
    path("clubs/<str:pk>/member-clubs", api.MemberClubs.as_view()),
    path("clubs/<str:pk>/federations", api.Federations.as_view()),
    path("member-clubs/<str:pk>", api.OneMemberClub.as_view()),
    path("member-clubs/<str:pk>/link", api.ClubLink.as_view()),
    path("member-clubs/<str:pk>/connection", api.Connection.as_view()),
    path("member-clubs/<str:pk>/players", api.MemberPlayers.as_view()),
    path("member-players/<str:pk>", api.OneMemberPlayer.as_view()),
]
