"""A class, and what a teacher types to find its students. The report and the site must agree on these."""

from support import SUM_PY

WRONG, CRASHES = "print(3)\n", "print(1 // 0)\n"
LONG_NAME = "Wolfeschlegelsteinhausen" * 6
# The id, the name, the address and the program.
STUDENTS = (
    ("10", "Anna Smith", "as77@uni.edu", WRONG),
    ("110", "Sam O\N{RIGHT SINGLE QUOTATION MARK}Brien", "sob@uni.edu", SUM_PY),
    ("12", "Jürgen Strauß", "js@uni.edu", CRASHES),
    ("13", "Ed Slater", "slater@uni.edu", SUM_PY),
    ("14", "Smith, Zoë D'Arcy", "zs@uni.edu", None),
    ("15", LONG_NAME, "w@uni.edu", None),
)
ROSTER = "id,name,email\n" + "".join(f'{id},"{name}",{email}\n' for id, name, email, _ in STUDENTS)
BY_ADDRESS = {"AS77@uni.edu": ["10"], "sob@": ["110"], "Ed <slater@uni.edu>": ["13"], "x@uni.edu": []}
SEARCHES = {
    "wrong answer": ["10"],
    "Run-time error": ["12"],
    "accepted": ["110", "13"],
    "missing": ["14", "15"],
    "Smith, Anna": ["10"],
    "smith": ["10", "14"],
    "smith WA": ["10"],
    "zoe smith": ["14"],
    "O'Brien": ["110"],
    "obrien": ["110"],
    "D\N{RIGHT SINGLE QUOTATION MARK}Arcy": ["14"],
    "Strauss": ["12"],
    "juergen STRAUß": ["12"],
    "10": ["10"],
    "Ed": ["13"],
    "Sam": ["110"],
    "stein": ["15"],
}
