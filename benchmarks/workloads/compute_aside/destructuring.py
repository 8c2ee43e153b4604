def divide(n, by):
    return n // by, n % by


def main():
    state = {"low": 0, "high": 0, "label": "range"}
    a, b = 1, 1
    for i in range(10000):
        a, b = b, (a + b) % 9973
        quotient, remainder = divide(b, 97)
        low, high = state["low"], state["high"]
        state = dict(state, low=low + remainder, high=high + quotient)
    return state


main()
