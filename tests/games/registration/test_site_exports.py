"""Team lists shaped like the exports of HelloAsso, Eventbrite, Google Forms and Microsoft Forms."""

import pytest

from games.registration.team_lists.reading import read_spreadsheet

A, B, C, D = "Ana Gil", "Bruno Lefèvre", "Chloé Petit", "David Le Gall"
E, F = "Emma Roux", "Félix Blanc"
HELLOASSO = (
    "Référence commande;Date de la commande;Statut de la commande;Nom participant;Prénom participant;"
    "Nom payeur;Prénom payeur;Email payeur;Raison sociale;Moyen de paiement;Billet;Numéro de billet;Tarif;"
    "Montant tarif;Code Promo;Montant code promo"
)
EVENTBRITE = (
    "Event Name,Order #,Order Date,First Name,Last Name,Email,Quantity,Ticket Type,Attendee #,Order Type,"
    "Total Paid,Attendee Status,Home City,Buyer First Name,Buyer Last Name"
)
FORMS = "ID;Start time;Completion time;Email;Name;Last modified time"
FORMS_FR = "ID;Heure de début;Heure de fin;Adresse de messagerie;Nom;Heure de la dernière modification"


def sheet(*lines):
    return "\r\n".join(lines)


def helloasso(titles, *lines):
    rows = []
    for n, (status, name, *answers) in enumerate(lines):
        first, last = name.split(" ", 1)
        rows.append(
            f"8120{n};04/03/2027 10:0{n};{status};{last};{first};Morel;Paul;paul@example.org;;Carte bancaire;"
            f"https://example.org/billet/{n};991{n};Tarif Joueur;5,00;;;{';'.join(answers)}"
        )
    return sheet(f"{HELLOASSO};{titles}", *rows)


def eventbrite(titles, *lines):
    rows = []
    for n, (order, status, name, *answers) in enumerate(lines):
        first, last = name.split(" ", 1)
        rows.append(
            f"Hanabi Open,55{n},2027-03-04 10:0{n},{first},{last},p{n}@example.org,1,General Admission,77{n},"
            f"{order},5.00,{status},{('Saint Malo', 'Le Mans', 'Lyon')[n % 3]},Paul,Morel,{','.join(answers)}"
        )
    return sheet(f"{EVENTBRITE},{titles}", *rows)


def forms(titles, *lines, header=FORMS):
    """Each line starts with the respondent's own name, which is empty in an anonymous form."""
    rows = [
        f"{n};3/4/27 10:00:00;3/4/27 10:02:00;{'p@example.org' if own else 'anonymous'};{own};;{answers}"
        for n, (own, answers) in enumerate(lines, 1)
    ]
    return sheet(f"{header};{titles}", *rows)


def google(titles, *lines):
    rows = [f"04/03/2027 10:0{n}:00;p{n}@example.org;{line}" for n, line in enumerate(lines)]
    return sheet(f"Horodateur;Adresse e-mail;{titles}", *rows)


PAID, GOING = "Eventbrite Completed", "Attending"
NORD_2, NORD_4 = {"Nord": (A, B)}, {"Nord": (A, B, C, D)}
TWO_DUOS = {"Nord": (A, B), "Sud": (C, D)}

READ = {
    "a header on two lines, with merged cells": (
        sheet("Équipe;Joueur 1;;Joueur 2;", ";Prénom;Nom;Prénom;Nom", "Nord;Ana;Gil;Bruno;Lefèvre"),
        {"Nord": (A, B)},
    ),
    "one title merged over the players": (sheet("Équipe;Joueurs;", f"Nord;{A};{B}"), {"Nord": (A, B)}),
    "last names that are also placeholders": (
        sheet("Équipe;Prénom;Nom", "Nord;Anne;Personne", "Nord;Jean;Seul", "Nord;aucun;aucun"),
        {"Nord": ("Anne Personne", "Jean Seul")},
    ),
    "refunded orders": (
        helloasso(
            "Nom de l'équipe",
            *[("Validé", A, "Nord"), ("Remboursé", C, "Sud"), ("Validé", B, "Nord"), ("Annulée", D, "Sud")],
        ),
        NORD_2,
    ),
    "one ticket refunded and bought again": (
        helloasso("Équipe", ("Remboursé", A, "Nord"), ("Validé", B, "Nord"), ("Validé", A, "Nord")),
        {"Nord": (B, A)},
    ),
    "a partner": (
        helloasso(
            "Équipe;Nom et prénom de votre partenaire", ("Validé", A, "Nord", B), ("Payé", C, "Nord", D)
        ),
        NORD_4,
    ),
    "a partner in two columns": (
        helloasso("Équipe;Nom du binôme;Prénom du binôme", ("Validé", A, "Nord", "Lefèvre", "Bruno")),
        NORD_2,
    ),
    "partners who name each other": (
        helloasso(
            "Équipe;Binôme",
            *[("Validé", A, "Nord", "Bruno"), ("Validé", B, "Nord", "GIL Ana")],
            *[("Validé", C, "Sud", "David Legall"), ("Validé", D, "Sud", "")],
        ),
        {"Nord": (A, B), "Sud": (C, D)},
    ),
    "a cancelled line takes its partner along": (
        helloasso("Équipe;Coéquipier(e)", ("Annulé", C, "Nord", D), ("Validé", A, "Nord", B)),
        NORD_2,
    ),
    "details of each player": (
        helloasso(
            "Équipe;Ville du participant;N° de licence;Régime alimentaire;"
            "J'accepte les conditions d'annulation",
            ("Validé", A, "Nord", "Saint Malo", "L-12", "Sans Gluten", "Oui"),
            ("Validé", B, "Nord", "Le Mans", "L-13", "", "Oui"),
        ),
        NORD_2,
    ),
    "attendees who are not attending": (
        eventbrite(
            "Team Name",
            *[(PAID, GOING, A, "Nord"), ("Free Order", "Checked In", B, "Nord")],
            *[(PAID, "Not Attending", C, "Nord"), (PAID, "Deleted", D, "Nord")],
        ),
        NORD_2,
    ),
    "a refund under Order Type": (
        eventbrite(
            "What is your team's name?",
            *[(PAID, GOING, A, "Nord"), (PAID, GOING, B, "Nord")],
            *[("Eventbrite Refunded", "", C, "Sud"), ("Eventbrite Refunded", GOING, D, "Sud")],
        ),
        NORD_2,
    ),
    "a teammate": (
        eventbrite(
            "Team,Teammate's full name,Teammate's email", (PAID, GOING, A, "Nord", B, "b@example.org")
        ),
        NORD_2,
    ),
    "who they play with": (
        eventbrite("Team,Who are you playing with?", (PAID, GOING, A, "Nord", B), (PAID, GOING, C, "Sud", D)),
        TWO_DUOS,
    ),
    "Eventbrite in French": (
        sheet(
            "N° de commande;Prénom;Nom de famille;E-mail;Type de billet;Statut du participant;Équipe",
            "1;Ana;Gil;a@example.org;Entrée Joueur;Participe;Nord",
            "1;Bruno;Lefèvre;a@example.org;Entrée Joueur;Enregistré;Nord",
            "2;Chloé;Petit;c@example.org;Entrée Joueur;Ne participe pas;Nord",
        ),
        NORD_2,
    ),
    "a tick for refunds": (
        sheet("Team,Player 1,Player 2,Refunded?", f"Nord,{A},{B},No", f"Sud,{C},{D},Yes"),
        NORD_2,
    ),
    "a status with no known title": (
        sheet("Équipe;Joueur 1;Joueur 2;Suivi", f"Nord;{A};{B};", f"Sud;{C};{D};ANNULÉ le 12/03"),
        NORD_2,
    ),
    "amounts and means of payment": (
        sheet("Team,Player 1,Player 2,Paid,Payment", f"Nord,{A},{B},10.00,Cash", f"Sud,{C},{D},0.00,Card"),
        TWO_DUOS,
    ),
    "a merged status": (
        sheet("Équipe;Joueur;Statut", f"Nord;{A};OK", f";{B};", f"Sud;{C};Annulé", f";{D};"),
        NORD_2,
    ),
    "an empty Name beside first and last names": (
        forms("First Name;Last Name;Team name", ("", "Ana;Gil;Nord"), ("", "Bruno;Lefèvre;Nord")),
        NORD_2,
    ),
    "a filled Name beside first and last names": (
        forms("First name;Last name;Team", (A, "Ana;Gil;Nord"), ("B. Lefevre", "Bruno;Lefèvre;Nord")),
        NORD_2,
    ),
    "Name2": (forms("Name2;Team", ("", f"{A};Nord"), ("", f"{B};Nord")), NORD_2),
    "Name2 beside a filled Name": (forms("Name2;Team", (A, f"{A};Nord"), ("Bruno L", f"{B};Nord")), NORD_2),
    "Name2 with no other column of the form": (
        sheet("Name,Name2,Team", f"{A},{A},Nord", f"{B},{B},Nord"),
        NORD_2,
    ),
    "Nom2 and Prénom": (
        forms("Nom2;Prénom;Équipe", (A, "Gil;Ana;Nord"), ("", "Lefèvre;Bruno;Nord"), header=FORMS_FR),
        NORD_2,
    ),
    "Nom2 and Nom3": (
        forms("Équipe;Prénom;Nom2;Prénom2;Nom3", (A, "Nord;Ana;Gil;Bruno;Lefèvre"), header=FORMS_FR),
        NORD_2,
    ),
    "Name2 and a partner": (forms("Name2;Team;Partner", (A, f"{A};Nord;{B}")), NORD_2),
    "the respondent and a partner": (forms("Team;Your partner's name", (A, f"Nord;{B}")), NORD_2),
    "the respondent alone": (forms("Team", (A, "Nord"), (B, "Nord")), NORD_2),
    "a respondent who does not play": (
        forms("Team name;Player 1;Player 2", (E, f"Nord;{A};{B}"), (C, f"Sud;{C};{D}")),
        TWO_DUOS,
    ),
    "a hand-made list with an ID": (
        sheet("ID;Email;Nom;Prénom;Équipe", "1;a@example.org;Gil;Ana;Nord", "2;;Lefèvre;Bruno;Nord"),
        NORD_2,
    ),
    "Nom and Nom2 as two players": (
        sheet("Équipe;Nom;Prénom;Nom2;Prénom2", "Nord;Gil;Ana;Lefèvre;Bruno"),
        NORD_2,
    ),
    "a form sent twice": (
        google("Équipe;Joueur 1;Joueur 2", f"Nord;{A};{B}", f"Sud;{C};{D}", f"nord;{B};{A}"),
        TWO_DUOS,
    ),
    "one player's form sent twice": (
        google("Nom;Prénom;Équipe", "Gil;Ana;Nord", "Gil;Ana;Nord", "Lefèvre;Bruno;Nord"),
        NORD_2,
    ),
    "both players' forms sent twice": (
        google("Votre nom;Équipe", f"{A};Nord", f"{B};Nord", f"{A};Nord", f"{B};Nord"),
        NORD_2,
    ),
    "cancelled and registered again": (
        google("Équipe;Joueur 1;Joueur 2;État", f"Nord;{A};{C};Désisté", f"Nord;{A};{B};Inscrit"),
        NORD_2,
    ),
    "three teammates": (
        google("Équipe;Nom et prénom;Coéquipier 1;Coéquipier 2;Coéquipier 3", f"Nord;{A};{B};{C};{D}"),
        NORD_4,
    ),
    "teammates in one cell, sent by two of them": (
        google("Équipe;Nom;Vos coéquipiers", f"Nord;{A};{B}, {C} et {D}", f"Nord;{C};{A}, {B}, {D}"),
        NORD_4,
    ),
    "a partner for each player": (
        google("Équipe;Joueur 1;Partenaire 1;Joueur 2;Partenaire 2", f"Nord;{A};{B};{C};{D}"),
        NORD_4,
    ),
    "a captain and a partner": (
        google("Équipe;Capitaine;Partenaire", f"Nord;{A};{B}", f"Sud;{C};{D}"),
        TWO_DUOS,
    ),
    "the duo's name": (google("Nom du binôme;Nom", f"Nord;{A}", f"Nord;{B}"), NORD_2),
    "members with addresses": (
        sheet(
            "Team Name,Team Leader Name,Team Members",
            f'Nord,{A},"{B} <b@example.org>, {C} - c@example.org, {D} (d@example.org, 06 11 22 33 44)"',
            f"Sud,{E},{E} (e@example.org); {F} (f@example.org)",
        ),
        NORD_4 | {"Sud": (E, F)},
    ),
    "an address in a player's cell": (
        google("Équipe;Joueur 1 (nom et e-mail);Joueur 2 (nom et e-mail)", f"Nord;{A} (a@example.org);{B}"),
        NORD_2,
    ),
    "colleges": (
        sheet(
            "Team Name,Team Leader Name,Member 1 (Leader) College,Member 2 Name,Member 2 College",
            f"Nord,{A},Fac Nord,{B},Fac Sud",
        ),
        NORD_2,
    ),
    "an unknown detail of each member": (
        sheet(
            "Team,Leader,Member 1 Faculty,Member 2,Member 2 Faculty",
            *[f"Nord,{A},Fine Arts,{B},Civil Law", f"Sud,{C},Modern History,{D},Applied Physics"],
        ),
        TWO_DUOS,
    ),
    "towns and licences": (
        google(
            "Équipe;Ville joueur 1;Joueur 1;Joueur 2 (ville);Joueur 2;Licence joueur 2;Pseudo joueur 2",
            f"Nord;Saint Malo;{A};Le Mans;{B};AB 12;Dark Bruno",
        ),
        NORD_2,
    ),
    "the team A of two clubs": (
        sheet("Nom;Club;Équipe", f"{A};Lille;A", f"{C};Nice;A", f"{B};Lille;A", f"{D};Nice;A"),
        {"A (Lille)": (A, B), "A (Nice)": (C, D)},
    ),
    "the team 1 of two towns": (
        sheet("Nom;Ville;Équipe", *(f"{p};{t};Équipe 1" for p, t in zip((A, B, C, D), "XXYY", strict=True))),
        {"Équipe 1 (X)": (A, B), "Équipe 1 (Y)": (C, D)},
    ),
    "one name in two clubs, a line each": (
        sheet("School,Team,Player 1,Player 2", f"Lille,Nord,{A},{B}", f"Nice,Nord,{C},{D}"),
        {"Nord (Lille)": (A, B), "Nord (Nice)": (C, D)},
    ),
    "a team that mixes clubs": (sheet("Nom;Club;Équipe", f"{A};Lille;Nord", f"{B};Nice;Nord"), NORD_2),
    "the team A of two clubs, under merged cells": (
        sheet("Club;Équipe;Nom", f"Lille;A;{A}", f";A;{B}", f"Nice;A;{C}", f";A;{D}"),
        {"A (Lille)": (A, B), "A (Nice)": (C, D)},
    ),
    "HelloAsso's extra fields": (
        helloasso(
            "Champ complémentaire 1 Équipe;Champ complémentaire 2 Nom de votre binôme",
            ("Validé", A, "Nord", B),
        ),
        NORD_2,
    ),
    "a partner's club": (
        google("Équipe;Nom;Club du partenaire;Partenaire", f"Nord;{A};Lille;{B}", f"Nord;{C};Nice;{D}"),
        NORD_4,
    ),
    "a friend in two columns": (
        google("Équipe;Prénom;Nom;Prénom de votre ami;Nom de votre ami", "Nord;Ana;Gil;Bruno;Lefèvre"),
        NORD_2,
    ),
    "street addresses": (
        google(
            "Équipe;Adresse joueur 1;Joueur 1;Adresse joueur 2;Joueur 2", f"Nord;Le Bourg;{A};Bel Air;{B}"
        ),
        NORD_2,
    ),
    "pupils and their teacher": (
        sheet("Team,Teacher name,Student 1,Student 2", f"Nord,{E},{A},{B}"),
        NORD_2,
    ),
    "a form sent again to mend a name": (
        google("Équipe;Joueur 1;Joueur 2", f"Nord;{A};Bruno Lefevr", f"Nord;{A};{B}"),
        NORD_2,
    ),
    "a form that branches": (
        google(
            "Équipe;Joueur 1;Joueur 2;Équipe;Joueur 1;Joueur 2;Joueur 3;Joueur 4",
            *[f"Sud;{E};{F};;;;;", f";;;Nord;{A};{B};{C};{D}"],
        ),
        NORD_4 | {"Sud": (E, F)},
    ),
    "members pasted from an address book": (
        sheet("Team,Members", 'Nord,"Gil, Ana <a@example.org>; Petit, Chloé <c@example.org>"'),
        {"Nord": ("Gil, Ana", "Petit, Chloé")},
    ),
    "a tick for the waiting list": (
        google("Équipe;Nom;Binôme;Liste d'attente", f"Nord;{A};{B};Non", f"Sud;{C};{D};Oui"),
        NORD_2,
    ),
    "pairs with no team column": (
        google("Nom;Partenaire", f"{A};{B}", f"{C};{D}", f"{B};{A}"),
        {"Ana & Bruno": (A, B), "Chloé & David": (C, D)},
    ),
}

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

# The file, and its lines as the preview takes them: teams, and parties that wait.
PARTIES = {
    "a trio and a lone player": (
        google("Équipe;Joueur 1;Joueur 2;Joueur 3;Joueur 4", f"Nord;{A};{B};{C};", f";{D};;;"),
        [("Nord", (A, B, C)), ("", (D,))],
    ),
    "no partner yet": (
        google("Équipe;Nom;Partenaire", f"Nord;{A};{B}", f";{C};je cherche un partenaire", f";{D};Aucun"),
        [("Nord", (A, B)), ("", (C,)), ("", (D,))],
    ),
    "no team is not a team": (
        google("Nom;Équipe", f"{A};Pas d'équipe", f"{B};pas d’équipe", f"{C};Aucune", f"{D};Aucune"),
        [("", (name,)) for name in (A, B, C, D)],
    ),
    "tickets with no team column": (
        helloasso("Commentaire", ("Validé", A, ""), ("Remboursé", B, ""), ("Validé", C, "")),
        [("", (A,)), ("", (C,))],
    ),
    "names with no header": (
        sheet(A, f"{B}, {C} et {D}", f"{E}, {F}", "Marie", "Marie"),
        [("", (A,)), ("", (B, C, D)), ("", (E, F)), ("", ("Marie",)), ("", ("Marie",))],
    ),
    "a lone player above a trio": (sheet(A, f"{B}, {C} et {D}"), [("", (A,)), ("", (B, C, D))]),
    "one titled column": (sheet("Participants", A, f"{B} & {C}"), [("", (A,)), ("", (B, C))]),
    "first and last names": (sheet("Prénom;Nom", "Ana;Gil", "Chloé;Petit"), [("", (A,)), ("", (C,))]),
}


def read(text, **options):
    return read_spreadsheet(text.encode(), **options)


def outcome(found):
    stops = [str(problem.message) for problem in found.problems]
    stops += [str(question.remark.message) for question in found.questions if question.answer is None]
    return stops or {team.name: team.players for team in found.teams if team.status == "active"}


@pytest.mark.parametrize("kind", READ)
def test_an_export_is_read_with_no_question(kind):
    text, teams = READ[kind]
    assert outcome(read(text)) == teams


@pytest.mark.parametrize("kind", ASKED)
def test_what_is_uncertain_is_asked_and_the_answer_is_followed(kind):
    text, quoted, outcomes = ASKED[kind]
    [question] = read(text).questions
    assert question.answer is None
    assert quoted in str(question.remark.message)
    for answer, teams in outcomes.items():
        assert answer in question.choices
        assert outcome(read(text, answers={question.key: answer})) == teams


@pytest.mark.parametrize("kind", PARTIES)
def test_parties_wait_only_where_they_may(kind):
    text, lines = PARTIES[kind]
    found = read(text, parties_wait=True)
    assert (found.problems, found.questions) == ([], [])
    assert [(team.name, team.players) for team in found.teams] == lines
    assert read(text).has_refused_parties


def test_each_line_that_is_left_out_is_named():
    notices = [str(notice.message) for notice in read(READ["refunded orders"][0]).notices]
    assert f"Line 3, team “Sud”: left out as “Remboursé”: {C}." in notices
    notices = [str(notice.message) for notice in read(READ["a form sent twice"][0]).notices]
    assert f"Line 4, team “nord”: {B}, {A}: already on line 2, and counted once." in notices


def test_the_buyer_is_the_contact():
    [team] = read(READ["a partner"][0]).teams
    assert (team.contact, team.email) == ("Morel Paul", "paul@example.org")


@pytest.mark.parametrize(
    ("cell", "phone"),
    [
        ("611223344", "0611223344"),
        ("611223344.0", "0611223344"),
        ("33611223344", "+33611223344"),
        ("06 11 22 33 44", "06 11 22 33 44"),
        ("6,11E+08", ""),
    ],
)
def test_a_phone_stored_as_a_number_gets_its_zero_back(cell, phone):
    [team] = read(sheet("Équipe;Joueur 1;Joueur 2;Téléphone", f"Nord;{A};{B};{cell}")).teams
    assert team.phone == phone


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"Nord;{A};\u3164", "only invisible characters"),
        (f"Nord;{A};b@example.org", "an e-mail address with no name"),
    ],
)
def test_what_is_no_name_is_refused(line, cause):
    [problem] = read(sheet("Équipe;Joueur 1;Joueur 2", line)).problems
    assert cause in str(problem.message)
