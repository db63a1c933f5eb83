"""Threads that write at once, each on a connection of its own."""

from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, connection, transaction

from benefits_site import rate_limits
from benefits_site.benchmark.visitor import at_once
from benefits_site.models import Allowance, SignInLink
from benefits_site.sign_in import links
from benefits_site.sign_in.accounts import user_for
from policy import catalog

HOUR = timedelta(hours=1)


def in_threads(work, count=10):
    def run(number):
        try:
            return work(number)
        finally:
            connection.close()

    return at_once(run, range(count))


def test_a_writer_that_fails_or_is_cut_off_holds_nobody_up(transactional_db):
    def write(number):
        with suppress(IntegrityError), transaction.atomic():
            rate_limits.spend("all", 100, HOUR)
            if number % 3 == 1:
                Allowance.objects.create(digest="no expiry")
            elif number % 3 == 2:
                connection.close()

    in_threads(write, 9)
    assert Allowance.objects.get().used == 3


def test_threads_that_find_the_catalog_edited_share_one_copy(transactional_db, demo):
    catalog.mark_edited()

    assert len(set(in_threads(lambda _: catalog.current()))) == 1


def test_simultaneous_first_sign_ins_share_one_user(transactional_db, alex):
    assert len(set(in_threads(lambda _: user_for(alex)))) == 1


def test_of_simultaneous_uses_of_a_link_one_succeeds(transactional_db, ask_for_link):
    link = links.find(ask_for_link().token)
    assert sum(in_threads(lambda number: links.claim(link, f"browser {number}"))) == 1
    assert SignInLink.objects.get().used_by
