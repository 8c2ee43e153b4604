"""How `en-US` writes amounts of money, by ISO 4217 code."""

_SYMBOLS = {
    "USD": "$",
    "EUR": "€",
    "GBP": "£",
    "JPY": "¥",
    "INR": "₹",
    "KRW": "₩",
    "ILS": "₪",
    "PHP": "₱",
    "VND": "₫",
    "CNY": "CN¥",
    "AUD": "A$",
    "BRL": "R$",
    "CAD": "CA$",
    "HKD": "HK$",
    "MXN": "MX$",
    "NZD": "NZ$",
    "TWD": "NT$",
    "XCD": "EC$",
    "XCG": "Cg.",
    "XAF": "FCFA",
    "XOF": "F\u202fCFA",
    "XPF": "CFPF",
    "XXX": "¤",
}
_CODES_BY_DIGITS = {
    0: "AFN ALL BIF CLP COP DJF GNF HUF IDR IQD IRR ISK JPY KMF KPW KRW LAK LBP MGA MMK PKR PYG "
    "RWF SLL SOS SYP UGX UYI VND VUV XAF XOF XPF YER",
    3: "BHD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}
_DIGITS = {code: digits for digits, codes in _CODES_BY_DIGITS.items() for code in codes.split()}


def prefix_of(code: str, display: str) -> str:
    """What stands before the digits. A no-break space parts them from letters."""
    symbol = code if display == "code" else _SYMBOLS.get(code, code)
    return symbol + "\xa0" if symbol[-1].isalpha() or symbol[-1] == "." else symbol


def fraction_digits_of(code: str) -> int:
    return _DIGITS.get(code, 2)
