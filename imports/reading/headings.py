"""German and English headings. A word proposes a meaning, and the cells must bear it out."""

import re
from functools import cache

from django.utils import translation

from imports.reading.values import fold, remembered
from imports.reading.words import FLAGS, vocabulary
from tournaments.common.headers import HEADERS

_NAME = "name namen spieler spielerin spielername player players player_name teilnehmer mitglied member"
_NAME += " full_name vor_und_nachname name_vorname skatfreund"
_EVERYWHERE = {
    "name": _NAME + " nachname familienname zuname surname last_name family_name",
    "first_name": "vorname first_name given_name forename",
    "ignore": "bemerkung bemerkungen kommentar notiz notizen anmerkung hinweis remark remarks comment"
    " comments note notes check id uhrzeit zeit time ort geber dealer einsatz startgeld abreizgeld tischgeld"
    " verlustgeld kasse rang rank schnitt durchschnitt average erklärung revision explanation jahr year monat"
    " month source quelle email telefon phone mitgliedsnummer plz beitrag alter eintritt offen sonstiges"
    " vermerk unterschrift extra strafe strafen vorjahr vorsaison last_season last_year",
    "home_club": "verein club klub home_club heimatverein",
    "rules": "rules regeln",
    "planned": "planned_deals geplante_spiele",
}
_PLACE = {
    "date": "datum date tag day spieltag spieldatum played_on gespielt_am abend spielabend skatabend termin",
    "series": "serie series runde round durchgang seriennummer serie_nr session",
    "list": "liste list sheet",
    "table": "tisch table tischnummer tisch_nr table_number",
    "seat": "seat sitz sitzplatz platz_am_tisch declarer_seat",
}
_NUMBER = "nr no # nummer number lfd_nr spielnummer spiel_nr deal deal_no deal_number game_no game_number"
_DEALS = {
    "number": _NUMBER,
    "declarer": "declarer alleinspieler alleinspielerin solist soloist spielmacher",
    "game": "game spiel spielart spieltyp game_type farbe trumpf trump suit grundwert base base_value",
    "matadors": "matadors matadore spitzen spitze buben jacks mit_ohne with_without",
    "with": "mit with",
    "without": "ohne without",
    "level": "stufe stufen gewinnstufe gewinnstufen level levels ansage ansagen extras zusatz modifiers",
    "announced": "angesagt announced ang",
    "won": "won gewonnen gew win",
    "lost": "lost verloren verl loss",
    "outcome": "status ergebnis ausgang result outcome g_v gewonnen_verloren won_lost",
    "passed": "passed passed_in eingepasst",
    "points": "points punkte augen augenzahl card_points kartenpunkte declarer_points",
    "tricks": "tricks stiche declarer_tricks",
    "bid": "bid reizwert gereizt gereizt_bis reizung gebot",
    "ending": "ending ende spielende how_it_ended",
    "score": "score wert spielwert spielwerte value game_value spielpunkte game_points",
    "claimed_score": "claimed_score figure_on_paper wert_laut_zettel",
    "plus": "plus + pluspunkte wert_plus",
    "minus": "minus - − – minuspunkte wert_minus",
    "running": "stand spielstand punktestand zwischenstand laufende_summe running_total summe total gesamt"
    " laufend laufende_punkte running running_score zwischensumme kumuliert cumulative gesamtpunkte",
    "card_points": "ramsch_augen augen_im_ramsch ramsch_points",
    "no_trick": "no_trick ohne_stich kein_stich jungfrau",
    "pushes": "pushes pushed geschoben",
    **{f"seat_{n}": f"seat{n} sitz{n} platz{n} spieler{n} player{n}" for n in "12345"},
    **{f"card_points_{n}": f"card_points{n} augen{n} ramsch_augen{n} augen_im_ramsch{n}" for n in "12345"},
}
FIGURES = {
    "game_points": "spielpunkte spielerpunkte game_points punkte points pkt summe sum",
    "games_won": "gewonnen gew won wins g spiele_gewonnen gewonnene_spiele gew_spiele games_won siege",
    "games_lost": "verloren verl lost losses v spiele_verloren verlorene_spiele verl_spiele games_lost",
    "others_lost": "gegen gegner gegnerspiele verlorene_gegnerspiele fremdverluste others_lost others_losses",
    "total": "wertung gesamt gesamtpunkte gesamtsumme insgesamt total totals ergebnis endergebnis endstand"
    " gesamtergebnis result score final_score wertungspunkte grand_total",
}
_RESULTS = FIGURES | {
    "table_size": "tischgröße table_size seats",
    "deals": "deals",
    "carried_series": "serien anzahl_serien gespielte_serien series_played carried_series übertrag_serien",
    "carried_points": "carried_points übertrag_punkte",
    "team": "team mannschaft tandem",
}
_MEMBERS = {
    "birth": "geburtsdatum geburtstag geburtsjahr geboren geb geb_datum jahrgang birthdate birthday born dob"
    " date_of_birth birth_year year_of_birth",
    "sex": "geschlecht sex gender anrede m_w m_w_d",
    "woman": "woman dame frau weiblich",
    "guest": "gast guest",
    "active": "aktiv active",
    "public_name": "public_name öffentlicher_name anzeigename",
    "pass_number": "pass_number pass_no passnummer pass_nr spielerpass spielerpassnummer ausweisnummer",
    "member_kind": "kind kind_of_member membership member_type mitgliedsart mitgliedschaft",
    "joined": "joined joined_on member_since eintritt eintrittsdatum eingetreten eingetreten_am mitglied_seit"
    " seit beitritt",
    "left_club": "left left_on austritt austrittsdatum ausgetreten ausgetreten_am",
}
_DEALS_31 = {
    "number": _NUMBER,
    "counter": "runde round spiel game",
    "series": "serie series durchgang partie session",
    "knocker": "knocker knocked knock knocked_by klopfer geklopft klopft geklopft_von wer_klopft",
    "lowest": "lowest lowest_hand loser niedrigstes_blatt niedrigste niedrigster verlierer verliert",
    "highest": "highest highest_hand höchstes_blatt höchste höchster",
    "thirty_one": "31 thirty_one had_31 einunddreißig hat_31 hatte_31 schnauz",
    "fire": "fire feuer",
    "left": "left ausgestiegen",
    "drawn": "drawn unentschieden",
}
_RESULTS_31 = {
    "series": "spiel game partie",
    "place": "platz platzierung rang rank place position",
    "lives": "leben restleben lives lives_left",
    "hand_points": FIGURES["game_points"],
    "total": FIGURES["total"],
    "deals": "deals spiele",
}
_HEADINGS = {
    "deals": vocabulary(_EVERYWHERE | _PLACE | _DEALS) | FLAGS,
    "results": vocabulary(_EVERYWHERE | _PLACE | _RESULTS)
    | vocabulary({"ignore": _NUMBER + " platz spiele"}),
    "members": vocabulary(_EVERYWHERE | _MEMBERS),
    "deals_31": vocabulary(_EVERYWHERE | _PLACE) | vocabulary(_DEALS_31),
    "results_31": vocabulary(_EVERYWHERE | _PLACE) | vocabulary(_RESULTS_31),
}
CATEGORIES = vocabulary(FIGURES)
_BESIDE_A_NAME = vocabulary({"": "stand punkte pkt spielpunkte summe gesamt wert points score total running"})
_KNOWN = {word for words in _HEADINGS.values() for word in words} - {"31"}
# In a club's own file, these headers of our downloads may stand over results, or count them.
_MAY_BE_READ = ("days", "matches", "match", "match_day", "match_points", "account", "hand_value")
_SUM = re.compile(r"summe\b|gesamt|\b(sum|(sub)?totals?|insgesamt)\b", re.IGNORECASE)
_FOOTER = re.compile(
    r"schnitt\b|\b(average|mittel(wert)?|teilnehmer|anzahl|anwesend|count|ø)\b", re.IGNORECASE
)


@cache
def _only_downloaded() -> set[str]:
    """The other headers of our own downloads, in every language. An import has no use for their columns."""
    found = set[str]()
    for language in ("en", "de"):
        with translation.override(language):
            found.update(fold(str(header)) for name, header in HEADERS.items() if name not in _MAY_BE_READ)
    return found - _KNOWN


@remembered
def key(heading: str) -> str:
    """Folds a heading, and drops a unit or an explanation in brackets, unless it is known with them."""
    return fold(heading) if fold(heading) in _KNOWN else fold(re.sub(r"\(.*\)|\[.*\]", "", heading).strip())


def is_heading(text: str) -> bool:
    return key(text) in _KNOWN or key(text) in _only_downloaded()


def meaning_of(heading: str, kind: str) -> str:
    """Returns what the heading proposes in this kind of list, if anything."""
    return "ignore" if key(heading) in _only_downloaded() else _HEADINGS[kind].get(key(heading), "")


def player_name(heading: str) -> str:
    """Finds Anna in "Stand Anna" and in "Anna +"."""
    heading = heading.rstrip("+-−– ") or heading
    words = [word for word in re.split("[ _]", heading) if fold(word) not in _BESIDE_A_NAME]
    return heading if len(words) in (0, len(re.split("[ _]", heading))) else " ".join(words).strip("()")


@remembered
def without_rank(name: str) -> str:
    """Turns "1. Ute" and "Winner: Ute" into "Ute"."""
    return re.sub(r"^(?:[0-9]{1,3}[.)] ?|[\w. ]{1,20}: )(?=[^\W\d])", "", name)


def is_surname(heading: str) -> bool:
    """These words of the game head a player's column as well."""
    return key(heading) in ("schneider", "schwarz", "bock")


def shapes_a_list(heading: str) -> bool:
    """Says whether the heading is neither a remark's, nor one that may be a player's."""
    meaning = meaning_of(heading, "deals")
    return is_heading(heading) and not is_surname(heading) and not meaning.startswith(("ignore", "seat_"))


@remembered
def is_sum(label: str) -> bool:
    return bool(_SUM.search(label))


def is_footer(label: str) -> bool:
    return is_sum(label) or bool(_FOOTER.search(label))


def category(label: str) -> str | None:
    """Says which of a player's figures a row's label names."""
    return CATEGORIES.get(key(label)) or ("game_points" if is_sum(label) else None)
