"""The words of headings and labels. They are hints: what they do not settle is asked."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, TypeAlias

Meaning: TypeAlias = Literal[
    "figure", "total", "aside", "date", "team", "first", "last", "score", "points", "name", "game", "week"
]

LONGEST = 80


def fold(text: str) -> str:
    """Text for matching: lower case, with ASCII digits and no accents or invisible marks."""
    split = unicodedata.normalize("NFKD", text[:LONGEST].casefold())
    kept = (each for each in split if unicodedata.category(each) not in ("Mn", "Cf"))
    return "".join(str(int(each)) if each.isdecimal() else each for each in kept)


def _set(words: str) -> frozenset[str]:
    return frozenset(fold(word) for word in words.split())


# In order of precedence: "Game date" is a date, and "Team name" a team.
HEADINGS: dict[Meaning, frozenset[str]] = {
    "figure": _set(
        "average averages avg ave mean median best worst lowest highest low high min max minimum maximum"
        " count played boxes shut shuts attendance turnout entries diff difference running cumulative cum"
        " schnitt durchschnitt mittelwert anzahl bester beste bestes moyenne meilleur cumul"
        " media promedio mejor gemiddelde gemiddeld aantal المتوسط المعدل"
    ),
    "total": _set(
        "total totals tot subtotal grandtotal sum overall aggregate summe gesamt gesamtsumme zwischensumme"
        " somme totaux suma totales totaal som totale razem итого всего المجموع الإجمالي"
    ),
    "aside": _set(
        "pos position place placing rank ranking id no nr notes note comment comments remarks paid owes owed"
        " subs fee fees stake stakes pot kitty prize prizes jackpot raffle winnings amount cash money winner"
        " winners loser won wins lost venue pub host scorer phone mobile tel email age handicap hcp joined"
        " season year month time platz rang sieger gewinner einsatz kasse bemerkung notiz classement gagnant"
        " vainqueur cagnotte remarques puesto ganador bote notas plaats winnaar opmerking الفائز الترتيب"
    ),
    "date": _set("date dates when datum fecha data dato дата التاريخ"),
    "team": _set("team teams side mannschaft équipe equipo ploeg squadra команда الفريق"),
    "first": _set("first firstname forename given christian vorname prénom voornaam"),
    "last": _set("last lastname surname family nachname famille apellido apellidos achternaam"),
    "score": _set(
        "score scores result results ergebnis résultat puntuación resultado punteggio wynik النتيجة"
    ),
    "points": _set("points point pts punkte pkt puntos punten punti punkty очки النقاط"),
    "name": _set(
        "name names player players who member competitor entrant person spieler spielerin teilnehmer nom"
        " joueur joueurs nombre jugador naam speler nome giocatore gracz imię имя игрок الاسم اللاعب"
    ),
    "game": _set(
        "game games g round rnd rd r leg heat match spiel runde partie manche partida ronda spel ronde اللعبة"
    ),
    "week": _set(
        "week weeks wk w night session matchday day woche kw spieltag abend semaine sem soirée journée"
        " semana jornada noche avond speeldag الأسبوع"
    ),
}
FILLERS = _set(
    "the of for per to so far and s this full grand weekly nightly monthly number league st nd rd th"
    " de du des la le del der van"
)
# Label words that are also people's names, so alone they never prove that a row is not a person.
SURNAMES = _set(
    "best mean low high count pot kitty cash money place pub host ave tot som suma media sum rang"
)
FORENAMES = _set("max min")
ABSENCES = _set(
    "abs absent absence dnp dns n/a na n.a away ill sick hol hols holiday bye off out didnotplay noshow"
    " fehlt abw abwesend krank urlaub absente excusé ausente aus afw afwezig غائب"
)
DITTOS = frozenset({'"', "''", "“", "”", "„", "〃", "″", '-"-', ",,", "ditto", "do.", "idem", "dito"})
# With one of these, a date says when the sheet was made and not when a game was played.
NOT_A_NIGHT = HEADINGS["total"] | _set(
    "updated exported printed created saved as after until since next stand"
)

_VOCABULARY = FILLERS.union(*HEADINGS.values())


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+", fold(text)))


def is_vocabulary(text: str) -> bool:
    """Whether a label is made of headings' words alone, as "Best score" is and "George Best" is not."""
    return _VOCABULARY.issuperset(words_of(text)) and meaning(text) is not None


@lru_cache(maxsize=4096)
def meaning(heading: str) -> Meaning | None:
    words = words_of(heading.partition("(")[0]) or words_of(heading)  # "Score (lowest wins)" is a score.
    if words and words[0] in HEADINGS["date"]:  # "Date played" is no count.
        return "date"
    if not words:
        return "aside" if heading.strip(" .") in ("#", "£", "€", "$", "%", "+/-") else None
    return next((kind for kind, known in HEADINGS.items() if not known.isdisjoint(words)), None)
