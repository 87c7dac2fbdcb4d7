"""The classes of words that findings go by. Each is kept as stems, so any inflection fits."""

from propter.reasoners.factuality_words import NEGATIVE_PRONOUNS, NEGATORS
from propter.reasoners.stances.hedges import BELIEVING, GUESSING
from propter.reasoners.stems import stem


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


# Nouns that stand for something told elsewhere, and words that fit any event.
VAGUE = _stems(
    "thing something anything everything stuff issue problem incident accident event situation "
    "case matter fact reason cause result effect impact factor condition circumstance behavior "
    "behaviour action activity process step way time change outage failure fail error trouble "
    "difficulty mistake combination series number lot kind type part one other same such above "
    "following previous recent earlier initial original several many multiple various few main "
    "root underlying possible probable likely specific particular similar related new first "
    "second last be is was were are been being have has had do does did done make made get got go "
    "went gone take took taken happen occur lead led trigger introduce use used due able "
    "contribute apply keep kept become became begin began start continue seem appear experience "
    "encounter bug defect flaw fault glitch hidden small minor certain unrelated unknown "
    "code maintain perform"
)
# Verbs of telling and of finding out: what they bring is news of a cause, not a cause.
TELLING = _stems(
    "say said tell told report claim testify insist write wrote written note notice observe "
    "see saw seen find found discover realize realise learn learnt identify determine confirm "
    "show shown indicate reveal record suggest think thought believe know knew known decide want "
    "ask investigate investigation check look review acknowledge mention announce notify conclude"
)
# What is done about trouble.
REMEDIES = _stems(
    "fix repair replace restart reboot reset retry revert rollback roll restore recover recovery "
    "resolve resolution mitigate mitigation patch correct adjust renew redeploy rerun reinstall "
    "reconnect recreate rebuild rebuilt refill recharge clear clean heal remedy workaround solve"
)
# Trouble of no kind in particular.
MISHAPS = _stems("fail failure break broke broken wrong bad problem issue trouble incident")
TROUBLES = MISHAPS | _stems(
    # Things stop or slow.
    "crash outage down downtime error fault faulty accident disrupt disruption malfunction "
    "abort halt stall stuck hang hung freeze froze frozen jam block blockage clog deadlock timeout "
    "delay late lag latency slow slowdown backlog cancel cancellation interrupt interruption "
    "offline dead panic refuse reject deny throttle evict degrade degradation flaky unable "
    "unavailable unreachable unresponsive unhealthy unstable instability inaccessible shutdown "
    # There is too much or too little.
    "full fill exhaust exhaustion deplete starve starvation saturate saturation overload overflow "
    "overwhelm overheat exceed excess excessive spike surge pressure contention congestion lack "
    "shortage insufficient inadequate miss absence omit lose lost loss drop expire expiry "
    "expiration stale outdated obsolete drought famine deficit bankrupt bankruptcy decline "
    # Something is not as it should be.
    "bug defect defective flaw regression corrupt corruption invalid incorrect improper "
    "incompatible inconsistent incomplete inaccurate erroneous erroneously accidental accidentally "
    "inadvertent inadvertently unexpected unexpectedly unintended unintentional unsafe mistake "
    "mismatch misconfigure misconfiguration misjudge misalign misread misunderstand typo conflict "
    "forget forgot forgotten neglect ignore overlook distract confuse confusion poor weak loose "
    "anomaly violation breach attack malicious compromise vulnerability exception "
    # Things and people come to harm.
    "damage destroy collapse crack fracture rupture burst leak leakage spill corrode corrosion "
    "rust wear worn fatigue tear tore torn snap contaminate contamination fire burn ignite explode "
    "explosion flood storm sink sank derail collide collision overturn fall fell fallen slip trip "
    "struck crush pin trap injure injury hurt wound kill die died death fatal fatality drown "
    "electrocute amputate poison ill illness disease suffer"
)
# The state of a body: how somebody died, rather than why.
INJURIES = _stems(
    "injury injure wound trauma fracture laceration concussion hemorrhage haemorrhage asphyxia "
    "asphyxiation complication amputation"
)
DEATH = _stems("die died dying death dead kill fatal fatally fatality perish")
AFTERMATH = DEATH | INJURIES | _stems("hospital hospitalize hospitalise treat surgery passed")
# Too little of something. It is that something which tells two such causes apart.
SCARCITY = _stems(
    "full fill exhaust exhaustion deplete depletion starve starvation saturate saturation "
    "pressure contention lack shortage insufficient"
)
MEASURES = frozenset({"space", "capacity", "usage", "quota", "pool", "limit", "limits"})
RESOURCES = {
    stem(other): stem(name)
    for name, others in {"disk": "filesystem storage", "memory": "ram", "cpu": "processor"}.items()
    for other in others.split()
}
OUTAGE = _stems(
    "outage down downtime offline unavailable unavailability unreachable unresponsive inaccessible "
    "disrupt disruption"
)
SLOWNESS = _stems("slow slowly slowness slowdown latency lag delay")
# The words of one class stand for each other in a topic.
SYNONYMS = {each: min(kind) for kind in (DEATH, OUTAGE, SLOWNESS) for each in kind}
PRESENT = {"is", "are", "am", "do", "does", "can", "'s", "'re", "'m", "ca"}
HABITUAL = frozenset({"typically", "usually", "normally", "generally", "always"})
ENDING = _stems("stop end cease abandon")
PROVISIONAL = _stems("first initially originally early earlier thought blame wrongly mistakenly")
PROVISIONAL |= set(map(stem, GUESSING | BELIEVING))
CAUSING = _stems("cause lead led result trigger force prompt")
REASON_MARKERS = frozenset({"because", "due", "owing", "thanks"})
NEGATIONS = NEGATORS | NEGATIVE_PRONOUNS
