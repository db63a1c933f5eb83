"""What HR does to the words and the documents that employees are shown."""

from enrollment.answers import documents
from enrollment.models import Document
from policy.models import Employer
from tests.answers.asking import pdf


def reword(agreement):
    employer = Employer.load()
    employer.agreement = agreement
    employer.save()


def publish(title="Privacy notice", *, required=True, year=2027, **about):
    """The document's next version."""
    document = Document.objects.get_or_create(title=title, year=year, must_acknowledge=required, **about)[0]
    return documents.add_version(document, pdf(title), [title])
