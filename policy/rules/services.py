"""What a plan charges for each kind of care. The medical rows follow the federal Summary of Benefits and Coverage."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from policy.rules.codes import DENTAL, MEDICAL, VISION
from policy.rules.values import Frozen, Money, Name, Percent, Sentence, Slug

#: By benefit code: each service's code and name.
STANDARD_SERVICES = {
    MEDICAL: {
        "primary_care": "Primary care visits",
        "specialist": "Specialist visits",
        "preventive_care": "Preventive care",
        "virtual_visits": "Virtual visits",
        "tests": "Lab tests and X-rays",
        "imaging": "Imaging (MRI, CT and PET scans)",
        "generic_drugs": "Generic drugs",
        "preferred_drugs": "Preferred brand drugs",
        "non_preferred_drugs": "Non-preferred brand drugs",
        "specialty_drugs": "Specialty drugs",
        "outpatient_surgery": "Outpatient surgery",
        "emergency_room": "Emergency room care",
        "ambulance": "Ambulance rides",
        "urgent_care": "Urgent care",
        "hospital_stay": "Hospital stays",
        "mental_health": "Mental health care",
        "substance_use": "Substance use treatment",
        "pregnancy": "Pregnancy and delivery",
        "home_health": "Home health care",
        "rehabilitation": "Physical therapy and rehabilitation",
        "skilled_nursing": "Skilled nursing care",
        "equipment": "Medical equipment",
        "hospice": "Hospice care",
        "referrals": "Referrals to specialists",
        "acupuncture": "Acupuncture",
        "bariatric_surgery": "Bariatric surgery",
        "chiropractic": "Chiropractic care",
        "cosmetic_surgery": "Cosmetic surgery",
        "hearing_aids": "Hearing aids",
        "infertility": "Infertility treatment",
        "care_abroad": "Care abroad",
    },
    DENTAL: {
        "dental_preventive": "Cleanings and dental exams",
        "dental_basic": "Basic dental services, such as fillings",
        "dental_major": "Major dental services, such as crowns",
        "dental_implants": "Dental implants",
    },
    VISION: {
        "eye_exam": "Eye exams",
        "lenses": "Lenses for glasses",
        "frames": "Frames",
        "contacts": "Contact lenses",
        "laser_surgery": "Laser eye surgery (LASIK)",
    },
}
SERVICE_NAMES = {code: name for services in STANDARD_SERVICES.values() for code, name in services.items()}
MOST_SERVICES = 100


class Service(Frozen):
    """One row of a plan's grid. The figures are for care in network, and what is left out is not on file."""

    #: Only for a service of the employer's own.
    name: Name | None = None
    covered: bool | None = None
    copay: Money | None = None
    #: The member's share.
    coinsurance: Percent | None = None
    #: Whether the deductible must be met first.
    deductible: bool | None = None
    #: The most that the plan pays.
    allowance: Money | None = None
    out_of_network: Sentence = ""
    limits: Sentence = ""

    @property
    def has_price(self) -> bool:
        return (self.copay, self.coinsurance, self.allowance) != (None, None, None)

    @model_validator(mode="after")
    def is_priced_only_if_covered(self) -> Self:
        if self.covered is False and self.has_price:
            raise ValueError("a service that is not covered has no copay, coinsurance or allowance")
        return self


def _named(services: dict[str, Service]) -> dict[str, Service]:
    for code, service in services.items():
        if code not in SERVICE_NAMES and not service.name:
            raise ValueError(f"“{code}” is not a standard service; correct its spelling, or give it a name")
    return services


Services = Annotated[dict[Slug, Service], Field(max_length=MOST_SERVICES), AfterValidator(_named)]
