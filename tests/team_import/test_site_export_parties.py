"""Lone players and trios in a site's export, who wait for teams to be made."""

import pytest

from tests.team_import.site_exports import A, B, C, D, E, F, google, helloasso, read, sheet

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


@pytest.mark.parametrize("kind", PARTIES)
def test_parties_wait_only_where_they_may(kind):
    text, lines = PARTIES[kind]
    found = read(text, parties_wait=True)
    assert (found.problems, found.questions) == ([], [])
    assert [(team.name, team.players) for team in found.teams] == lines
    assert read(text).has_refused_parties
