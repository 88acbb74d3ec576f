from django.contrib.auth.views import LogoutView
from django.urls import path

from clubs.api import accounts as own
from clubs.api import changes
from clubs.api import clubs as api
from clubs.views import accounts, clubs, members, passwords
from core.work import work

pages = [
    path("sign-in", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out", work("page")(LogoutView.as_view()), name="sign_out"),
    path("register", accounts.register, name="register"),
    path("join/<secret>", accounts.join, name="join"),
    path("account", accounts.account, name="account"),
    path("account/password", passwords.ChangePassword.as_view(), name="password"),
    path("account/email", passwords.email, name="email"),
    path("forgot", passwords.forgot, name="forgot"),
    path("reset/<uidb64>/<token>", passwords.Reset.as_view(), name="reset"),
    path("tokens/<uuid:pk>/revoke", accounts.revoke_token, name="revoke_token"),
    path("clubs/new", clubs.new_club, name="new_club"),
    path("clubs/<uuid:pk>/name", members.rename_club, name="rename_club"),
    path("clubs/<uuid:pk>/players", clubs.players, name="players"),
    path("clubs/<uuid:pk>/members", members.members, name="members"),
    path("players/<uuid:pk>", clubs.player, name="player"),
    path("players/<uuid:pk>/remove", clubs.remove_player, name="remove_player"),
    path("players/<uuid:pk>/merge", clubs.merge_player, name="merge_player"),
    path("members/<uuid:pk>", members.member, name="member"),
    path("invitations/<uuid:pk>", members.invitation, name="invitation"),
    path("invitations/<uuid:pk>/withdraw", members.withdraw_invitation, name="withdraw_invitation"),
]

endpoints = [
    path("account/password", own.Password.as_view()),
    path("tokens", own.Tokens.as_view()),
    path("tokens/current", own.CurrentToken.as_view()),
    path("tokens/<str:pk>", own.OneToken.as_view()),
    path("clubs", api.Clubs.as_view()),
    path("clubs/<str:pk>", api.OneClub.as_view()),
    path("clubs/<str:pk>/changes", changes.Changes.as_view()),
    path("clubs/<str:pk>/players", api.Players.as_view()),
    path("clubs/<str:pk>/members", api.Members.as_view()),
    path("clubs/<str:pk>/invitations", api.Invitations.as_view()),
    path("players/<str:pk>", api.OnePlayer.as_view()),
    path("players/<str:pk>/merge", api.MergePlayer.as_view()),
    path("members/<str:pk>", api.OneMember.as_view()),
    path("invitations/accept", api.AcceptInvitation.as_view()),
    path("invitations/<str:pk>", api.OneInvitation.as_view()),
]
