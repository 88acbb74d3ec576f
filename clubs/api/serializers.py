from rest_framework import serializers

from clubs.models import BIRTH_YEARS, PASS_NUMBER_LENGTH, Player, Role
from core.api.bodies import Body, Keyed, Partial, flag, id_field, name_field, optional_number, optional_text
from core.api.filters import Contains, Filters, NameFilters, among, whether
from core.models import NAME_LENGTH


class ClubSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = name_field()


class OwnClubSerializer(ClubSerializer):
    role = serializers.ChoiceField(Role.choices, help_text="The account's. A limited token may do less.")
    player = serializers.CharField(allow_null=True, help_text="The player to whom the account is tied.")


class NewClubSerializer(Keyed, ClubSerializer):
    pass


class PlayerSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = name_field()
    shown_as = serializers.CharField(source="__str__", read_only=True, help_text="Tells namesakes apart.")
    guest = flag(default=False)
    active = flag("Whether the pages offer the player a seat.", default=True)
    public_name = optional_text(NAME_LENGTH, "Replaces the name on public pages.")
    home_club = optional_text(NAME_LENGTH)
    woman = flag()
    birth_year = optional_number(BIRTH_YEARS, allow_null=True)
    pass_number = optional_text(PASS_NUMBER_LENGTH)
    kind = serializers.ChoiceField(Player.Kind.choices, required=False, help_text="Of member, for the dues.")
    joined = serializers.DateField(allow_null=True, required=False)
    left = serializers.DateField(allow_null=True, required=False, help_text="The day of leaving the club.")


class PlayerChangeSerializer(Partial, PlayerSerializer):
    pass


class PlayerFilters(NameFilters):
    guest = whether()
    active = whether()
    kind = among(Player.Kind.choices)


class RoleFilters(Filters):
    role = among(Role.choices)


class MemberFilters(RoleFilters):
    name = Contains("user__username")


class MergeSerializer(Body):
    into = id_field(help_text="The player who stays.")


class NewPlayerSerializer(Keyed, PlayerSerializer):
    pass


class OfAPlayer(serializers.Serializer):
    player = serializers.CharField(source="player.pk")
    name = serializers.CharField(source="player")


class MemberSerializer(Body):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(source="user.username", read_only=True)
    role = serializers.ChoiceField(Role.choices, required=False)
    player = id_field(source="player_id", allow_null=True, required=False, help_text="Who the account is.")


class InvitationSerializer(Body):
    id = serializers.CharField(read_only=True)
    role = serializers.ChoiceField(Role.choices)
    expires = serializers.DateTimeField(read_only=True)


class InvitationLinkSerializer(InvitationSerializer):
    url = serializers.CharField(read_only=True, help_text="Works once, and is shown only now.")


class AcceptanceSerializer(Body):
    url = serializers.CharField(max_length=500, help_text="The invitation's link.")
