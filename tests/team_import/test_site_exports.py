"""The exports of ticket sites and online forms that are read with no question."""

import pytest

from tests.team_import.site_exports import (
    FORMS_FR,
    GOING,
    NORD_2,
    NORD_4,
    PAID,
    TWO_DUOS,
    A,
    B,
    C,
    D,
    E,
    F,
    eventbrite,
    forms,
    google,
    helloasso,
    outcome,
    read,
    sheet,
)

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
        sheet("Nom;Prénom;Équipe;Mail", *["Gil;Ana;Nord;a@example.org"] * 2, "Lefèvre;Bruno;Nord;"),
        NORD_2,
    ),
    "both players' forms sent twice": (
        sheet("Votre nom;Équipe;Mail", *[f"{A};Nord;a@example.org", f"{B};Nord;b@example.org"] * 2),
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


@pytest.mark.parametrize("kind", READ)
def test_an_export_is_read_with_no_question(kind):
    text, teams = READ[kind]
    assert outcome(read(text)) == teams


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
