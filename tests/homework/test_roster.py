import pytest

from tools.homework.roster import read_roster

PLAIN = "ID,Name\n007,Zoë Li\n012,Al Roy\n"
SAVED = {
    "excel": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "western": PLAIN.replace(",", ";").encode("cp1252"),
    "unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "title": f"Class list, term 1\n\n{PLAIN},\n".encode(),
    "spaces": ' id , "Name" \n007, "Zoe\u0308 Li"\n 012 ,Al  Roy \n'.encode(),
    "moodle": "First name,Last name,ID number,Email address\n"
    "Zoë,Li,007,z@example.org\nAl,Roy,012,a@example.org".encode(),
    "canvas": "Student,ID,SIS User ID\n    Points Possible,,\n"
    "Zoë Li,5,007\nAl Roy,6,012".encode(),
    "blackboard": '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n'
    '"Li"\t"Zoë"\t"007"\t""\n"Roy"\t"Al"\t"012"\t""'.encode("utf-16"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_is_read_however_it_was_saved(tmp_path, form):
    (tmp_path / "r.csv").write_bytes(SAVED[form])
    roster = read_roster(tmp_path / "r.csv")
    found = [(student["id"], student["name"]) for student in roster.students]
    assert found == [("007", "Zoë Li"), ("012", "Al Roy")]
    assert bool(roster.notes) == (form == "western")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN + "007,Bo", "line 4: '007' is also the 'ID' on line 2"),
        (PLAIN + ",Bo", "line 4: there is nothing under 'ID'"),
        (PLAIN + "1.23457E+11,Bo", "line 4: a spreadsheet has rounded"),
        (PLAIN + "3,Ng, Bo", "line 4: there are more cells"),
        (PLAIN + '3,"Bo\n4,Cy', "line 4: a quotation mark"),
        (PLAIN + "Total,2", "no student's ID"),
        ("007,Zoë Li", "no row of headings .* --id"),
        ("", "no row of headings"),
        ("ID,Name", "no students"),
        ("PK\x03\x04", "Save it as CSV"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "r.csv").write_text(text, "utf-8")
    with pytest.raises(ValueError, match=cause):
        read_roster(tmp_path / "r.csv")


def test_the_column_of_ids_can_be_named(tmp_path):
    (tmp_path / "r.csv").write_text("ID,学号\n1,007", "utf-8")
    assert read_roster(tmp_path / "r.csv", "学号").students[0]["id"] == "007"
