"""How `en-US` writes a measure."""

# Short (with its plural after a bar, if it has one), narrow, and long unless it is regular.
_UNITS = {
    "bit": (" bit", "bit", ""),
    "byte": (" byte", "B", ""),
    "kilobit": (" kb", "kb", ""),
    "megabit": (" Mb", "Mb", ""),
    "gigabit": (" Gb", "Gb", ""),
    "kilobyte": (" kB", "kB", ""),
    "megabyte": (" MB", "MB", ""),
    "gigabyte": (" GB", "GB", ""),
    "terabyte": (" TB", "TB", ""),
    "petabyte": (" PB", "PB", ""),
    "millisecond": (" ms", "ms", ""),
    "second": (" sec", "s", ""),
    "minute": (" min", "m", ""),
    "hour": (" hr", "h", ""),
    "day": (" day| days", "d", ""),
    "week": (" wk| wks", "w", ""),
    "month": (" mth| mths", "m", ""),
    "year": (" yr| yrs", "y", ""),
    "millimeter": (" mm", "mm", ""),
    "centimeter": (" cm", "cm", ""),
    "meter": (" m", "m", ""),
    "kilometer": (" km", "km", ""),
    "inch": (" in", "\u2033", "inch|inches"),
    "foot": (" ft", "\u2032", "foot|feet"),
    "mile": (" mi", "mi", ""),
    "gram": (" g", "g", ""),
    "kilogram": (" kg", "kg", ""),
    "ounce": (" oz", "oz", ""),
    "pound": (" lb", "#", ""),
    "milliliter": (" mL", "mL", ""),
    "liter": (" L", "L", ""),
    "gallon": (" gal", "gal", ""),
    "percent": ("%", "%", "percent"),
    "celsius": ("°C", "°C", "degree Celsius|degrees Celsius"),
    "fahrenheit": ("°F", "°", "degree Fahrenheit|degrees Fahrenheit"),
    "kilometer-per-hour": (" km/h", "km/h", "kilometer per hour|kilometers per hour"),
    "mile-per-hour": (" mph", "mph", "mile per hour|miles per hour"),
}
NAMES = tuple(_UNITS)


def suffixes_of(unit: str, width: str) -> tuple[str, str]:
    """What follows the digits: for one, and for any other amount."""
    short, narrow, long = _UNITS[unit]
    if width == "long":
        forms = [" " + form for form in (long or f"{unit}|{unit}s").split("|")]
    else:
        forms = (narrow if width == "narrow" else short).split("|")
    return forms[0], forms[-1]
