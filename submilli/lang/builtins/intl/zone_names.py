"""What `en-US` calls a time zone. One that it has no name for is written as its offset."""

from submilli.lang.builtins.date.zones import Zone, offset_text

# By the zone's own abbreviation and its offset in hours, since abbreviations are ambiguous.
_AMERICAN: dict[tuple[str, float], str] = {
    ("AST", -4): "Atlantic Standard",
    ("ADT", -3): "Atlantic Daylight",
    ("EST", -5): "Eastern Standard",
    ("EDT", -4): "Eastern Daylight",
    ("CST", -6): "Central Standard",
    ("CDT", -5): "Central Daylight",
    ("MST", -7): "Mountain Standard",
    ("MDT", -6): "Mountain Daylight",
    ("PST", -8): "Pacific Standard",
    ("PDT", -7): "Pacific Daylight",
    ("AKST", -9): "Alaska Standard",
    ("AKDT", -8): "Alaska Daylight",
    ("HST", -10): "Hawaii-Aleutian Standard",
}
_BY_ABBREVIATION: dict[tuple[str, float], str] = {
    ("UTC", 0): "Coordinated Universal",
    ("GMT", 0): "Greenwich Mean",
    ("NST", -3.5): "Newfoundland Standard",
    ("NDT", -2.5): "Newfoundland Daylight",
    ("BST", 1): "British Summer",
    ("IST", 1): "Irish Standard",
    ("WET", 0): "Western European Standard",
    ("WEST", 1): "Western European Summer",
    ("CET", 1): "Central European Standard",
    ("CEST", 2): "Central European Summer",
    ("EET", 2): "Eastern European Standard",
    ("EEST", 3): "Eastern European Summer",
    ("MSK", 3): "Moscow Standard",
    ("WAT", 1): "West Africa",
    ("CAT", 2): "Central Africa",
    ("EAT", 3): "East Africa",
    ("SAST", 2): "South Africa Standard",
    ("IST", 2): "Israel Standard",
    ("IDT", 3): "Israel Daylight",
    ("PKT", 5): "Pakistan Standard",
    ("IST", 5.5): "India Standard",
    ("WIB", 7): "Western Indonesia",
    ("CST", 8): "China Standard",
    ("HKT", 8): "Hong Kong Standard",
    ("PST", 8): "Philippine Standard",
    ("JST", 9): "Japan Standard",
    ("KST", 9): "Korean Standard",
    ("AWST", 8): "Australian Western Standard",
    ("ACST", 9.5): "Australian Central Standard",
    ("ACDT", 10.5): "Australian Central Daylight",
    ("AEST", 10): "Australian Eastern Standard",
    ("AEDT", 11): "Australian Eastern Daylight",
    ("NZST", 12): "New Zealand Standard",
    ("NZDT", 13): "New Zealand Daylight",
}
_BY_ZONE: dict[tuple[str, float], str] = {
    ("America/Argentina/Buenos_Aires", -3): "Argentina Standard",
    ("America/Bogota", -5): "Colombia Standard",
    ("America/Sao_Paulo", -3): "Brasilia Standard",
    ("Asia/Bangkok", 7): "Indochina",
    ("Asia/Dubai", 4): "Gulf Standard",
    ("Asia/Riyadh", 3): "Arabian Standard",
    ("Asia/Singapore", 8): "Singapore Standard",
    ("Asia/Taipei", 8): "Taiwan Standard",
}


def short_name(zone: Zone, time: int) -> str:
    offset, abbreviation = zone.offset_at(time), zone.abbreviation_at(time)
    if abbreviation == "UTC" or (abbreviation, offset / 3600) in _AMERICAN:
        return abbreviation
    return short_offset(zone, time) if offset else "GMT"


def short_offset(zone: Zone, time: int) -> str:
    text = offset_text(zone.offset_at(time)).removesuffix(":00")
    return f"GMT{text[0]}{text[1:].removeprefix('0')}"


def long_offset(zone: Zone, time: int) -> str:
    return "GMT" + offset_text(zone.offset_at(time))


def long_name(zone: Zone, time: int) -> str:
    offset = zone.offset_at(time)
    key = zone.abbreviation_at(time), offset / 3600
    name = _BY_ZONE.get((zone.name, key[1])) or (_BY_ABBREVIATION | _AMERICAN).get(key)
    return f"{name} Time" if name else long_offset(zone, time)
