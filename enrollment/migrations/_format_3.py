"""Format 2's JSON in, format 3's out: each person gains an ID, and a first and a last name.

It imports nothing of the app's. A record's lines and the coverage lines pass through the one function, `line`: the
daily run compares them, and would book again any that differed.
"""

import hashlib

FORMAT = {"format": 3}


def key_of(dependent_id):
    return f"d{dependent_id}"


def split_name(name):
    first, _, last = name.rpartition(" ")
    return {"first_name": first, "last_name": last} if first and last else {"first_name": name}


class Household:
    """One employee's dependents. `ids` gives a row's ID by name, and `rows` its birth date and relationship by ID."""

    def __init__(self, ids, rows):
        self.ids, self.rows = ids, rows

    def naming(self, ids):
        return Household(self.ids | ids, self.rows)

    def key(self, name):
        return key_of(self.ids[name]) if name in self.ids else _new_key(name)

    def with_draft(self, people):
        """A draft that had corrected a name would have kept that person's row, by their birth date."""
        used, renamed = {self.ids.get(each["name"]) for each in people}, {}
        for person in (each for each in people if each["name"] not in self.ids):
            facts = (person["birth_date"], person["relationship"])
            if pk := next((pk for pk, row in self.rows.items() if row == facts and pk not in used), None):
                renamed[person["name"]] = pk
                used.add(pk)
        return self.naming(renamed)


def _new_key(name):
    return f"n{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def _named(old, key):
    """A `tax_dependent` of false had not been asked, which is now told from a no."""
    rest = {field: value for field, value in old.items() if field != "name" and value is not False}
    return {"id": key, **split_name(old["name"]), **rest}


def _people(old, household):
    """For anything that has `people`, and perhaps those whom each benefit leaves off."""
    new = dict(old)
    if old.get("people"):
        new["people"] = [_named(each, household.key(each["name"])) for each in old["people"]]
    covers = {
        code: [household.key(each["name"]) for each in old.get("people") or () if each["name"] not in left_off]
        for code, left_off in new.pop("left_off", {}).items()
        if left_off
    }
    return new | {"covers": covers} if covers else new


def _shares(old, names, household):
    return old | {name: [_share(each, household) for each in old[name]] for name in names if name in old}


def _share(old, household):
    new = _named(old, household.key(old["name"]))
    if row := household.rows.get(household.ids.get(old["name"])):
        return new | {"birth_date": row[0]}
    return new if old["relationship"] not in ("trust", "estate") else _unsplit(new, old["name"])


def _unsplit(new, name):
    return {key: value for key, value in new.items() if key != "last_name"} | {"first_name": name}


def _care_facts(old):
    new = dict(old)
    person = {key: new.pop(key) for key in ("name", "birth_date", "needs_care") if key in new}
    if not person:
        return new
    person = {"name": "your dependent"} | person
    return new | {"people": [_named(person, _new_key(f"care:{person['name']}"))]}


def line(old, household):
    return _people(old, household) | FORMAT


def statement(old, household):
    elections = _shares(_people(old["elections"], household), ("beneficiaries", "contingent_beneficiaries"), household)
    if "care_facts" in elections:
        elections["care_facts"] = _care_facts(elections["care_facts"])
    new = old | FORMAT | {"elections": elections}
    new["quotes"] = [each | {"line": line(each["line"], household)} for each in old["quotes"]]
    if "interim" in old:
        new["interim"] = [line(each, household) for each in old["interim"]]
    return new


def step_state(step, old, household):
    if step == "household":
        return _people(old, household.with_draft(old.get("people", ())))
    if step == "beneficiaries":
        return _shares(old, ("primary", "contingent", "refused"), household)
    if step == "dependent_care" and "facts" in old:
        return old | {"facts": _care_facts(old["facts"])}
    if step == "commit" and (record := old.get("enrollment_record")):
        return old | {"enrollment_record": record | {"statement": statement(record["statement"], household)}}
    return old


def position(old, household):
    """For a chat of the benefits flow. Any other flow's position changes only its format."""
    undo = [
        each | {"states": {step: old and step_state(step, old, household) for step, old in each["states"].items()}}
        for each in old.get("undo", ())
    ]
    return old | FORMAT | ({"undo": undo} if undo else {})
