"""Verbs by the shape of their events. Any other verb is classed by its clause."""

_STATES = """
    agree appear be believe belong comprise concern consist constitute contain cost depend deserve
    differ dislike doubt equal exist expect fear feel fit hate have hope imply include intend
    involve know lack lie like live love matter mean need owe own possess prefer rely remain
    remember represent require resemble seem sound stay suppose suspect tend think trust understand
    want weigh wish
"""
# They are over at once.
_ACHIEVEMENTS = """
    abort accept acquire announce appoint approve arrest arrive ban become begin break burst cancel
    catch cause cease choose click close collapse collide confirm crash decide declare delete deny
    depart detect die disable disappear disconnect discover drop enable end enter exceed exit expire
    explode fail fall find finish fire forget halt hit identify ignite join kill land launch leave
    lose merge miss notice notify open pass quit reach realise realize reboot receive recognise
    recognize refuse reject release resign resolve restart resume revert say send sign slip snap
    spot stall start stop strike switch trigger trip vanish win
"""
# They have no end of their own, even with an object.
_ACTIVITIES = """
    carry chase continue debug discuss drag drive examine explore fly follow help hold host
    investigate keep listen look maintain manage monitor operate play pull push ride run search seek
    serve study support talk try use wait walk watch wear work
"""

STATES, ACHIEVEMENTS, ACTIVITIES = (
    frozenset(each.split()) for each in (_STATES, _ACHIEVEMENTS, _ACTIVITIES)
)
