"""Which words cannot tell of a death, a knock-out or a fall, however they are put together.

A word that is missing here only makes the resolver ask. So these lists leave out whatever has a second
meaning: the head and the trunk, “down”, “out”, “over”, “off”, “more”, “last” and the like.
"""

import re

from tracker.core.tables.prose.amounts import without_amounts
from tracker.core.tables.prose.words import CLAUSE_BORDER, VICTIM

_MILD = """
    a an the to on in of at and but is are has have his her its he foe foe's opponent opponent's you your
    only just very no nothing extra for with across along above barely merely slightly some little damage
    effect minor light slight weak feeble clumsy small shallow mild poor solid good nice hard sharp painful
    nasty glancing deep upper lower left right nick nicks nicked scratch scratches scratched cut slice graze
    grazes grazed bruise bruises bruised scrape scrapes scraped singe singes singed sting stings wound blow
    strike hit shot gash jab bump burn shiver swing slash stab thrust swipe knock tap poke blade point arrow
    scar blister blisters welt pain sparks stumbles staggers reels winces flinches yelps howls curses swears
    grunts limps hops bleeds hurts aches winded annoyed angry unimpressed worried initiative gain side hip
    chin cheek brow scalp

    ein eine einen einem einer der die das den dem des am an im in ins auf und aber ist sind wird hat hast
    nur kein keine sein seine seinen er ihm du dein deine gegner gegners etwas kaum sehr schaden wirkung
    leicht leichte leichter leichten kleiner kleine kleinen schwacher schwache tiefe tiefer harter guter
    übler schmerzhafter schmerzhafte linke linken linker rechte rechten rechter kratzer schnitt schramme
    prellung wunde fleischwunde schnittwunde treffer schlag hieb stich stoß beule narbe streifschlag
    streifschuss streiftreffer klinge spitze pfeil funken streift streifst ritzt geritzt geprellt versengt
    taumelt wankt flucht jault humpelt hinkt blutet schmerzt initiative seite hüfte kinn wange
"""
# What a combatant can do without.
_PARTS = """
    arm arms forearm leg thigh calf shin hand hands shoulder foot ankle wrist elbow knee kneecap finger
    fingers thumb toe toes knuckles ear nose lip tooth teeth rib ribs collarbone muscle muscles tendon
    tendons biceps eyebrows beard hair cloak sleeve shield weapon

    arm unterarm oberarm bein oberschenkel wade schienbein hand handgelenk schulter fuß knöchel ellbogen
    knie kniescheibe finger daumen zeh zehen ohr nase lippe zahn zähne rippe rippen schlüsselbein muskel
    sehne augenbrauen bart haare umhang ärmel schild waffe
"""
# These are harmless only if they are said of such a part: “foe's toe is crushed”, but not “foe is crushed”.
_VIOLENT = """
    break breaks broken crack cracks cracked smash smashes smashed crush crushes crushed shatter shatters
    shattered snaps tear tears torn sprained dislocated pierce pierces pierced split splits burned burnt
    numb useless ruin ruins ruined loses drops one two three

    bricht brichst brechen gebrochen angebrochen zertrümmert zerschmettert zerquetscht reißt gerissen
    verstaucht ausgerenkt durchbohrt verbrannt taub nutzlos unbrauchbar verliert lässt fallen zwei drei
"""
_MILD_WORDS, _PART_WORDS, _VIOLENT_WORDS = (frozenset(words.split()) for words in (_MILD, _PARTS, _VIOLENT))
# A part that is only the place or the means of what happens, as in “crushed with his shield”.
_ASIDE = r"\b(?:with|at|on|in|to|for|above|across|along|am|an|im|in|ins|auf)\b.*"


def is_harmless(sentence: str) -> bool:
    """Whether a sentence has only amounts and harmless words."""
    return all(map(_is_harmless_clause, re.split(CLAUSE_BORDER, without_amounts(sentence))))


def _is_harmless_clause(clause: str) -> bool:
    others = _words(clause) - _MILD_WORDS - _PART_WORDS
    return not others or (others <= _VIOLENT_WORDS and _is_of_a_part(clause))


def _is_of_a_part(clause: str) -> bool:
    """Whether it happens to a part, and not to the victim, as in “a leg wound drops foe”."""
    core = re.sub(_ASIDE, "", clause).strip()
    return not (_PART_WORDS.isdisjoint(_words(core)) or re.search(rf"\b{VICTIM}$", core))


def _words(text: str) -> set[str]:
    """Signs such as ☠ or † count as words."""
    return set(re.findall(r"""[\w']+|[^\s,"„“”…-]""", text))
