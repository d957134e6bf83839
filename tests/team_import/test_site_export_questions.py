"""What is uncertain in a site's export is asked about, and never guessed."""

import pytest

from tests.team_import.site_exports import (
    GOING,
    NORD_2,
    NORD_4,
    PAID,
    TWO_DUOS,
    A,
    B,
    C,
    D,
    eventbrite,
    google,
    helloasso,
    outcome,
    read,
    sheet,
)

# The file, what the one question must quote, and the teams after each answer.
ASKED = {
    "an unknown status": (
        helloasso("Équipe;Partenaire", ("Validé", A, "Nord", B), ("En attente", C, "Sud", D)),
        "En attente",
        {"play": TWO_DUOS, "skip": NORD_2},
    ),
    "a second status column": (
        sheet(
            "Team,Player 1,Player 2,Status,Payment status", f"Nord,{A},{B},OK,Paid", f"Sud,{C},{D},OK,Failed"
        ),
        "Failed",
        {"play": TWO_DUOS, "skip": NORD_2},
    ),
    "a partial refund": (
        eventbrite(
            "Team,Partner", (PAID, GOING, A, "Nord", B), ("Eventbrite Partially Refunded", GOING, C, "Sud", D)
        ),
        "Partially Refunded",
        {"skip": NORD_2},
    ),
    "not paid": (
        google("Équipe;Joueur 1;Joueur 2;Payé ?", f"Nord;{A};{B};Oui", f"Sud;{C};{D};Non"),
        "Payé ? Non",
        {"play": TWO_DUOS, "skip": NORD_2},
    ),
    "not coming": (
        google("Team;Name;Partner;Can you attend?", f"Nord;{A};{B};Yes, I will", f"Sud;{C};{D};Sorry, no"),
        "Sorry, no",
        {"skip": NORD_2},
    ),
    "a cancellation in a remark": (
        google("Équipe;Joueur 1;Joueur 2;Remarques", f"Nord;{A};{B};", f"Sud;{C};{D};a annulé par téléphone"),
        "a annulé par téléphone",
        {"ignore": TWO_DUOS},
    ),
    "a cancellation beside the name": (
        google("Équipe;Joueur 1;Joueur 2", f"Nord;{A};{B}", f"Sud (annulé);{C};{D}"),
        "Sud (annulé)",
        {"skip": NORD_2},
    ),
    "people under an unknown title": (
        google("Équipe;Nom;Mon complice", f"Nord;{A};{B}", f"Nord;{C};{D}"),
        "Mon complice",
        {"players": NORD_4, "ignore": {"Nord": (A, C)}},
    ),
    "first names under an unknown title": (
        google("Équipe;Prénom;+1", "Nord;Ana;Bruno", "Nord;Chloé;David"),
        "Bruno",
        {"players": {"Nord": ("Ana", "Bruno", "Chloé", "David")}},
    ),
    "a substitute": (
        google("Équipe;Joueur 1;Joueur 2;Remplaçant", f"Nord;{A};{B};{C}"),
        C,
        {"ignore": NORD_2},
    ),
    "two clubs, or a mixed team": (
        sheet("Nom;Club;Équipe", f"{A};Lille;Nord", f"{B};Lille;Nord", f"{C};Nice;Nord", f"{D};Nice;Nord"),
        "Lille, Nice",
        {"one": NORD_4, "apart": {"Nord (Lille)": (A, B), "Nord (Nice)": (C, D)}},
    ),
    "a form sent again with another player": (
        google("Équipe;Joueur 1;Joueur 2", f"Nord;{A};{C}", f"Nord;{A};{B}"),
        "Nord",
        {"3": NORD_2, "2": {"Nord": (A, C)}},
    ),
    "a line for each pair": (
        google("Équipe;Joueur 1;Joueur 2", f"Nord;{A};{B}", f"Nord;{C};{D}"),
        "Nord",
        {"all": NORD_4},
    ),
    "a change of partner": (
        google("Équipe;Nom;Partenaire", f"Nord;{A};{C}", f"Nord;{A};{B}"),
        "Nord",
        {"3": NORD_2},
    ),
    "the buyer's name on both tickets": (
        eventbrite("Team", (PAID, GOING, A, "Nord"), (PAID, GOING, A, "Nord")),
        A,
        {"two": {"Nord": (A, A)}},
    ),
    "dates of cancellation, asked about once": (
        sheet("Name,Team,Cancelled at", f"{A},Nord,", f"{B},Nord,", f"{C},Sud,3/1/27", f"{D},Sud,3/2/27"),
        "Cancelled at",
        {"skip": NORD_2, "play": TWO_DUOS},
    ),
    **{
        f"a vague status: {text}": (
            google("Équipe;Joueur 1;Joueur 2;Suivi", f"Nord;{A};{B};", f"Sud;{C};{D};{text}"),
            text,
            {"ignore": TWO_DUOS},
        )
        for text in ("En attente", "Declined", "ne viendront pas", "dropped out", "Spectateur")
    },
    **{
        f"first names under {title}": (
            google(f"Équipe;Nom;{title}", f"Nord;{A};Bruno", f"Nord;{C};David"),
            title,
            {"players": {"Nord": (A, "Bruno", C, "David")}},
        )
        for title in ("Accompagné de", "Plus one", "Contact du binôme")
    },
    "the team A of two shops": (
        sheet("Boutique;Équipe;Nom", f"Lille;A;{A}", f"Lille;A;{B}", f"Nice;A;{C}", f"Nice;A;{D}"),
        "Lille, Nice",
        {"apart": {"A (Lille)": (A, B), "A (Nice)": (C, D)}, "one": {"A": (A, B, C, D)}},
    ),
    "a team or a trio, with no header": (
        sheet(f"Red Foxes;{A};{B}"),
        "Red Foxes",
        {"team": {"Red Foxes": (A, B)}},
    ),
    "teams under an unknown title": (
        sheet("Escouade;Joueur 1;Joueur 2", f"Nord;{A};{B}", f"Sud;{C};{D}"),
        "Escouade",
        {"team": TWO_DUOS},
    ),
}


@pytest.mark.parametrize("kind", ASKED)
def test_what_is_uncertain_is_asked_and_the_answer_is_followed(kind):
    text, quoted, outcomes = ASKED[kind]
    [question] = read(text).questions
    assert question.answer is None
    assert quoted in str(question.remark.message)
    for answer, teams in outcomes.items():
        assert answer in question.choices
        assert outcome(read(text, answers={question.key: answer})) == teams
