"""Criticals in words. Location and harm are translated separately, so any harm fits after any location."""

from tracker.core.base.language import N_, _
from tracker.core.base.strings import printable
from tracker.core.tables.model import Entry

LOCATIONS = {
    "head": N_("head"),
    "face": N_("face"),
    "neck": N_("neck"),
    "shoulder": N_("shoulder"),
    "upper-arm": N_("upper arm"),
    "forearm": N_("forearm"),
    "hand": N_("hand"),
    "chest": N_("chest"),
    "back": N_("back"),
    "ribs": N_("ribs"),
    "belly": N_("belly"),
    "hip": N_("hip"),
    "thigh": N_("thigh"),
    "knee": N_("knee"),
    "shin": N_("shin"),
    "foot": N_("foot"),
}
# What the built-in criticals and fumbles do.
# Saves hold these keys, so a key is never renamed or given another meaning.
HARMS = {
    "graze": N_("a graze"),
    "shallow-cut": N_("a shallow cut"),
    "gash": N_("a gash"),
    "deep-cut": N_("a deep cut"),
    "cut-muscle": N_("a cut through the muscle"),
    "cut-to-bone": N_("a cut to the bone"),
    "opened-artery": N_("an opened artery"),
    "killing-cut": N_("a killing cut"),
    "scratch": N_("a scratch"),
    "shallow-stab": N_("a shallow stab"),
    "flesh-wound": N_("a flesh wound"),
    "deep-stab": N_("a deep stab"),
    "pierced-muscle": N_("a pierced muscle"),
    "run-through": N_("run through"),
    "pierced-artery": N_("a pierced artery"),
    "killing-thrust": N_("a killing thrust"),
    "glancing-blow": N_("a glancing blow"),
    "bruise": N_("a bruise"),
    "hard-blow": N_("a hard blow"),
    "numbing-blow": N_("a numbing blow"),
    "cracked-bone": N_("a cracked bone"),
    "broken-bone": N_("a broken bone"),
    "inner-bleeding": N_("bleeding within"),
    "killing-blow": N_("a killing blow"),
    "slipping-grip": N_("a grip that slips"),
    "brief-hold": N_("held for a moment"),
    "firm-hold": N_("a firm hold"),
    "painful-lock": N_("a painful lock"),
    "pinned": N_("pinned fast"),
    "wrenched": N_("wrenched out of place"),
    "crushing-hold": N_("a hold that crushes the breath out"),
    "fatal-twist": N_("a fatal twist"),
    "nudge": N_("a nudge"),
    "shove": N_("a shove"),
    "staggering-push": N_("a staggering push"),
    "reeling-blow": N_("a blow that sends one reeling"),
    "knocked-down": N_("a blow that knocks one down"),
    "heavy-fall": N_("a heavy fall"),
    "shattering-fall": N_("a shattering fall"),
    "fatal-fall": N_("a fatal fall"),
    "nip": N_("a nip"),
    "torn-skin": N_("torn skin"),
    "painful-tear": N_("a painful tear"),
    "ragged-wound": N_("a ragged wound"),
    "torn-sinew": N_("a torn sinew"),
    "fatal-wound": N_("a fatal wound"),
    "singed": N_("singed"),
    "blisters": N_("blisters"),
    "burn": N_("a burn"),
    "deep-burn": N_("a deep burn"),
    "on-fire": N_("on fire"),
    "charred": N_("charred"),
    "mortal-burns": N_("mortal burns"),
    "burnt-to-death": N_("a blaze that kills"),
    "chill": N_("a chill"),
    "numb": N_("numb with cold"),
    "frostnip": N_("white with frost"),
    "frostbite": N_("frostbite"),
    "deep-frostbite": N_("deep frostbite"),
    "frozen": N_("frozen stiff"),
    "freezing-blood": N_("the blood begins to freeze"),
    "killing-frost": N_("a killing frost"),
    "tingle": N_("a tingle"),
    "jolt": N_("a jolt"),
    "cramp": N_("a cramp"),
    "strong-shock": N_("a strong shock"),
    "convulsions": N_("convulsions"),
    "burnt-nerves": N_("burnt nerves"),
    "faltering-heart": N_("a shock that makes the heart falter"),
    "killing-shock": N_("a killing shock"),
    "struck-nerve": N_("a blow to a nerve"),
    "thrown": N_("a clean throw"),
    "hard-throw": N_("a hard throw"),
    "ringing-blow": N_("a ringing blow"),
    "dazing-blow": N_("a dazing blow"),
    "stunning-blow": N_("a stunning blow"),
    "knock-out": N_("a knock-out"),
    "twinge": N_("a twinge"),
    "strain": N_("a strain"),
    "pulled-muscle": N_("a pulled muscle"),
    "torn-muscle": N_("a torn muscle"),
    "burst-vessel": N_("a burst blood vessel"),
    "fatal-collapse": N_("a fatal collapse"),
    "solid-hit": N_("a solid hit"),
    "deep-wound": N_("a deep wound"),
    "grave-wound": N_("a grave wound"),
    "crippling-wound": N_("a crippling wound"),
    "mortal-wound": N_("a mortal wound"),
    "lost-grip": N_("the grip slips"),
    "dropped-weapon": N_("the weapon slips away and falls"),
    "broken-weapon": N_("the weapon gives way with a crack"),
    "misstep": N_("a misstep"),
    "wild-swing": N_("a wild swing leaves an opening"),
    "juggled-weapon": N_("a scramble to keep hold of the weapon"),
    "own-blow": N_("one's own blow lands here"),
    "stumble": N_("a stumble"),
    "trip": N_("a trip and a fall"),
    "dropped-shot": N_("the missile drops to the ground"),
    "tangled": N_("tangled in one's gear"),
    "own-shot": N_("one's own shot lands here"),
    "bad-release": N_("a bad release that stings"),
    "lost-words": N_("the words slip away"),
    "fizzle": N_("the spell fizzles out"),
    "dizziness": N_("a spell of dizziness"),
    "sparks": N_("stray sparks"),
    "backlash": N_("the spell lashes back"),
    "splitting-pain": N_("a splitting pain"),
    "drained": N_("drained of strength"),
}
CRITICAL_LABELS = {
    "slash": N_("slash"),
    "puncture": N_("puncture"),
    "crush": N_("crush"),
    "grapple": N_("grapple"),
    "unbalance": N_("unbalance"),
    "tiny": N_("tiny"),
    "heat": N_("heat"),
    "cold": N_("cold"),
    "electricity": N_("electricity"),
    "impact": N_("impact"),
    "strike": N_("martial-arts strike"),
    "sweep": N_("martial-arts sweep"),
    "stun": N_("stun"),
    "stress": N_("stress"),
    "brawl": N_("brawling"),
    "large": N_("large creature"),
    "super-large": N_("super-large creature"),
    "fumble-melee": N_("melee fumble"),
    "fumble-missile": N_("missile fumble"),
    "fumble-spell": N_("spell fumble"),
    "fumble-two-handed": N_("two-handed fumble"),
    "fumble-pole-arm": N_("pole arm fumble"),
    "fumble-thrown": N_("thrown fumble"),
    "fumble-mounted": N_("mounted fumble"),
    "fumble-strike": N_("strike fumble"),
    "fumble-sweep": N_("sweep fumble"),
    "fumble-brawl": N_("brawling fumble"),
    "fumble-animal": N_("animal fumble"),
    "fumble-elemental": N_("elemental spell fumble"),
}


def describe_entry(entry: Entry) -> str:
    """Return the entry's own text, or a sentence such as “Thigh: a deep cut.”, or an empty string."""
    if entry.text:
        return printable(entry.text)
    location, harm = location_label(entry.location), _translated(entry.harm, HARMS)
    if location and harm:
        sentence = _("{location}: {harm}.", location=location, harm=harm)
    else:
        sentence = f"{location or harm}." if location or harm else ""
    return sentence[:1].upper() + sentence[1:]


def location_label(key: str) -> str:
    return _translated(key, LOCATIONS)


def critical_table_label(critical_table: str) -> str:
    return _translated(critical_table, CRITICAL_LABELS)


def _translated(key: str, words: dict[str, str]) -> str:
    """Translate a key. One that is unknown, as in a save from another version, is shown as it is."""
    return _(words[key]) if key in words else printable(key).replace("-", " ")
