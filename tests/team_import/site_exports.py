"""Writes team lists shaped like the exports of HelloAsso, Eventbrite, Google Forms and Microsoft Forms."""

from tournament.team_import.team_lists.reading import read_spreadsheet

A, B, C, D = "Ana Gil", "Bruno Lefèvre", "Chloé Petit", "David Le Gall"
E, F = "Emma Roux", "Félix Blanc"
PAID, GOING = "Eventbrite Completed", "Attending"
NORD_2, NORD_4 = {"Nord": (A, B)}, {"Nord": (A, B, C, D)}
TWO_DUOS = {"Nord": (A, B), "Sud": (C, D)}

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


def read(text, **options):
    return read_spreadsheet(text.encode(), **options)


def outcome(found):
    stops = [str(problem.message) for problem in found.problems]
    stops += [str(question.remark.message) for question in found.questions if question.answer is None]
    return stops or {team.name: team.players for team in found.teams if team.status == "active"}
