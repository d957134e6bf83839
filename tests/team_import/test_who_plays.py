"""No player of a list is invented or dropped: where the file leaves a doubt, the organiser is asked."""

import pytest

from tests.builders import make_event
from tests.forms import forms_in, open_form
from tests.registration.builders import TEAMS, line_ups, looking
from tests.team_import.site_exports import (
    NORD_2,
    NORD_4,
    TWO_DUOS,
    A,
    B,
    C,
    D,
    E,
    F,
    google,
    outcome,
    read,
    sheet,
)
from tournament.team_import.importing import import_teams, plan_import


def asked(text):
    return [str(question.remark.message) for question in read(text, parties_wait=True).questions]


def answered(text, choice):
    answers = {question.key: choice for question in read(text, parties_wait=True).questions}
    return read(text, answers=answers, parties_wait=True)


def groups(found):
    assert not found.problems and all(question.answer for question in found.questions)
    return [team.players for team in found.teams]


@pytest.mark.parametrize("title", ["Submitter", "Registrant", "Formulaire rempli par", "Organisateur"])
def test_someone_who_is_named_beside_the_players_is_asked_about(title):
    text = sheet(f"Team;{title};Player 1;Player 2;Player 3", f"Nord;{A};{B};{C};{D}", f"Sud;{E};{F};;")
    [question] = asked(text)
    assert title in question and A in question
    assert groups(answered(text, "players")) == [(A, B, C, D), (E, F)]
    assert groups(answered(text, "ignore")) == [(B, C, D), (F,)]


def test_the_first_and_last_names_of_the_submitter_make_one_person():
    text = sheet("Team,Submitter last name,Submitter first name,Member 1", f"Nord,Gil,Ana,{B}")
    assert outcome(answered(text, "players")) == NORD_2


def test_people_named_in_a_comment_are_asked_about():
    text = sheet("Équipe;Joueur 1;Joueur 2;Remarque", f"Nord;{A};{B};On vient avec {C} et {E}. Merci !")
    assert groups(answered(text, "player")) == [(A, B, C, E)]
    assert groups(answered(text, "nobody")) == [(A, B)]


@pytest.mark.parametrize(
    ("title", "plays", "helps"),
    [
        ("Role", "Player", "Coach"),
        ("Fonction", "Joueuse", "Chauffeur"),
        ("Position", "Competitor", "Mentor"),
        ("Catégorie", "Compétiteur", "Staff"),
        ("Tarif", "Tournoi", "Bénévole"),
        ("Notes", "", "coach"),
        ("Encadrant", "", "x"),
        ("Playing?", "Yes", "No"),
        ("Titulaire / remplaçant", "Titulaire", "Remplaçante"),
    ],
)
def test_a_column_that_sets_lines_apart_is_asked_about(title, plays, helps):
    lines = [f"Nord;{E};{helps}", f"Nord;{F};{helps}", f"Nord;{A};{plays}", f"Nord;{B};{plays}"]
    text = sheet(f"Team;Name;{title}", *lines, f"Sud;{C};{plays}", f"Sud;{D};{plays}")
    assert any(f"{title} – {helps}" in question for question in asked(text))
    answers = {q.key: "skip" if q.key.endswith(f"– {helps}") else "play" for q in read(text).questions}
    assert outcome(read(text, answers=answers)) == TWO_DUOS
    assert groups(answered(text, "play")) == [(E, F, A, B), (C, D)]


def test_a_role_beside_a_name_is_asked_about():
    text = sheet("Team,Name", f"Nord,{E} (coach)", f"Nord,{A}", f"Nord,{B}")
    assert outcome(answered(text, "skip")) == NORD_2


@pytest.mark.parametrize(
    ("title", "one", "other"), [("T-shirt", "M", "L"), ("Role", "Captain", "Member"), ("Sexe", "F", "H")]
)
def test_a_column_that_says_nothing_of_who_plays_is_not(title, one, other):
    lines = [f"Nord;{A};{one}", f"Nord;{B};{other}", f"Nord;{C};{one}", f"Nord;{D};{other}"]
    assert outcome(read(sheet(f"Team;Name;{title}", *lines))) == NORD_4


@pytest.mark.parametrize("title", ["Avec qui veux-tu jouer ?", "Joueur 2"])
@pytest.mark.parametrize("wish", ["Peu importe", "Anyone", "No preference", "ma femme", "Indifférent"])
def test_a_partner_who_does_not_look_like_a_name_is_asked_about(title, wish):
    text = google(f"Nom complet;{title}", f"{A};{B}", f"{C};{wish}")
    assert asked(text) == [f"Line 3: {C} would play with “{wish}”. Is that a player’s name?"]
    assert groups(answered(text, "nobody")) == [(A, B), (C,)]
    assert groups(answered(text, "player")) == [(A, B), (C, wish)]


def test_a_partner_whom_several_people_choose_is_asked_about():
    text = google("Nom;Partenaire", f"{A};Peu Importe", f"{C};Peu Importe")
    assert groups(answered(text, "nobody")) == [(A,), (C,)]


@pytest.mark.parametrize("wishes", [("Peu Importe", "Eve"), ("Indifférent", "Indifférent")])
def test_among_first_names_a_longer_or_repeated_partner_is_asked_about(wishes):
    text = google("Prénom;Partenaire", "Ana;Bob", f"Cid;{wishes[0]}", f"Dan;{wishes[1]}")
    assert asked(text) == [f"Line 3: Cid would play with “{wishes[0]}”. Is that a player’s name?"]
    assert groups(answered(text, "nobody"))[:2] == [("Ana", "Bob"), ("Cid",)]


def test_namesakes_with_two_addresses_are_asked_about():
    text = google("Nom", A, B, A)
    assert groups(answered(text, "two")) == [(A,), (B,), (A,)]
    assert groups(answered(text, "same")) == [(A,), (B,)]


def test_a_namesake_of_someone_registered_is_asked_about(organiser):
    actor = make_event(organiser)
    import_teams(actor, read(sheet("Nom;Mail", f"{A};ana@example.org"), parties_wait=True))
    other = sheet("Nom;Mail", f"{A};gil@example.com")
    [question] = plan_import(actor.event, read(other, parties_wait=True)).unanswered
    for choice, expected in (("same", [[A]]), ("two", [[A], [A]])):
        import_teams(actor, read(other, answers={question.key: choice}, parties_wait=True))
        assert looking() == expected


def test_the_preview_takes_an_answer_about_two_columns(organiser, desk):
    make_event(organiser)
    text = sheet("Team,Submitter first name,Submitter last name,Member 1", f"Nord,Ana,Gil,{B}")

    def preview(answer):
        return next(f for f in forms_in(desk, TEAMS + "import/", answer.text) if "shown" in f.values)

    asking = preview(open_form(desk, TEAMS + "import/", having="pasted").send(pasted=text))
    preview(asking.send(**{"answer-B%2BC": "players"})).send(confirm="")
    assert line_ups() == {"Nord": [A, B]}
