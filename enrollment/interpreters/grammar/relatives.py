"""The words for the people in someone's life."""

from enum import StrEnum, auto

from .cues import Cue
from .lexicon import phrases


class Relation(StrEnum):
    SPOUSE = auto()
    PARTNER = auto()
    CHILD = auto()
    PARENT = auto()
    SIBLING = auto()
    FORMER_SPOUSE = auto()
    OTHER_RELATIVE = auto()
    FRIEND = auto()


_ONE = {
    Relation.SPOUSE: "spouse, spouce, wife, husband, hubby, wifey, missus, better half, esposa, esposo, am married to",
    Relation.PARTNER: "partner, (domestic|life) partner, significant other",
    Relation.CHILD: (
        "child, kid, kiddo, son, daughter, baby, newborn, infant, toddler, teen, teenager, boy, girl, little one, "
        "step[ ](son|daughter|child|kid), (adopted|foster|baby|newborn) (son|daughter|child|boy|girl), "
        "oldest, eldest, youngest, little (guy|girl|boy), munchkin, twin, [adult|grown] (son|daughter)"
    ),
    Relation.PARENT: "mother, father, mom, dad, mum, mama, papa, parent, step[ ](mother|father|mom|dad)",
    Relation.SIBLING: "sister, brother, sibling, sis, (half|step|twin) (sister|brother)",
    Relation.FORMER_SPOUSE: "ex, (ex|former|late) (wife|husband|spouse|partner)",
    Relation.OTHER_RELATIVE: (
        "aunt, uncle, cousin, niece, nephew, grand(mother|father|ma|pa|son|daughter|child), god(son|daughter|mother), "
        "(mother|father|sister|brother|son|daughter) in law, relative"
    ),
    Relation.FRIEND: "friend, best friend, buddy, girlfriend, boyfriend, fiance, fiancee, roommate, neighbor",
}
_SEVERAL = {
    Relation.CHILD: (
        "children, childrens, childs, kids, kiddos, sons, daughters, babies, boys, girls, twins, triplets, teens, "
        "munchkins, rugrats, youngsters, littles, tots, offspring, twin (boys|girls|sons|daughters), teenagers, "
        "little ones, step[ ](sons|daughters|children|kids)"
    ),
    Relation.PARENT: "parents, folks",
    Relation.SIBLING: "sisters, brothers, siblings",
    Relation.OTHER_RELATIVE: "grand(parents|children|kids), nieces, nephews, cousins, in laws",
    Relation.FRIEND: "friends",
}

RELATIVES = (
    *(phrases(words, Cue.RELATIVE, Cue.PERSON, value=relation) for relation, words in _ONE.items()),
    *(phrases(words, Cue.RELATIVE, Cue.PERSON, Cue.PLURAL, value=relation) for relation, words in _SEVERAL.items()),
    phrases("co[ ]worker[s], colleague[s], boss, manager, supervisor, accountant, advisor, guy, team", Cue.PERSON),
    phrases("wifes, husbands, spouses, partners, moms, dads", Cue.THEIR),
)
