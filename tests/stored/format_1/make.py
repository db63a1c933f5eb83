"""Makes a database with commit 385cf10's own code, and writes down its rows and what that commit shows for them.

    git worktree add ../release 385cf10
    cd ../release
    python ../CHECKOUT/tests/stored/format_1/make.py

It needs that commit's requirements, and only that commit can import the modules beside this one.
"""

import argparse
import gzip
import json
import os
import sys
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

import django

HERE = Path(__file__).resolve().parent


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--random-years", type=int, default=5, help="people whose 2027 is made up at random")
    parser.add_argument("--output", type=Path, default=HERE / "database.json.gz")
    options = parser.parse_args()

    sys.path[:0] = [str(Path.cwd()), str(HERE.parent)]
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    content = json.dumps(frozen(options.random_years), default=str, separators=(",", ":"))
    options.output.write_bytes(gzip.compress(content.encode(), mtime=0))


def frozen(random_years):
    import chats
    import company
    import observations as see
    from django.core.management import call_command
    from django.test.utils import setup_test_environment

    from enrollment.models import Record
    from policy.models import PayDate

    setup_test_environment()
    call_command("load_demo", verbosity=0)
    company.live_through_two_years(random_years)
    half_made = chats.leave_half_made()
    call_command("run_daily")
    tables = rows()

    pay_dates = sorted(set(PayDate.objects.values_list("date", flat=True)))
    days = [date(2027, 1, 1) + timedelta(23 * n) for n in range(47)]
    client = see.hr_client()
    shown = {
        "payroll": {str(day): see.payroll(day) for day in pay_dates},
        "rosters": {str(day): see.roster(day) for day in days},
        "statements": {each.public_id: see.statement(client, each.public_id) for each in Record.objects.all()},
        "tasks": see.tasks(),
        "chats": {},
    }
    for name, (key, _) in half_made.items():
        with rolled_back():
            session = see.resume(key)
            shown["chats"][name] = {"key": key, "opened": see.chat(session), "undoing": see.undoing(session)}
    for name, (key, calls) in half_made.items():
        shown["chats"][name]["finishing"] = chats.finish(see.resume(key), calls)
    company.decide_what_waits()
    shown["afterwards"] = {
        "payroll": {str(day): see.payroll(day) for day in pay_dates if company.TODAY <= day < date(2029, 2, 1)},
        "rosters": {day: see.roster(day) for day in ("2028-11-08", "2028-12-15", "2029-01-01")},
        "tasks": see.tasks_after_daily_run("2029-01-05"),
    }
    return {"tables": tables, "shown": shown}


def rows():
    from django.apps import apps

    models = [each for each in apps.get_models(include_auto_created=True) if not each._meta.proxy]
    columns = {model: [field.attname for field in model._meta.concrete_fields] for model in models}
    return {
        model._meta.db_table: {"columns": names, "rows": list(model._base_manager.order_by("pk").values_list(*names))}
        for model, names in columns.items()
    }


@contextmanager
def rolled_back():
    from django.db import transaction

    with transaction.atomic():
        yield
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
