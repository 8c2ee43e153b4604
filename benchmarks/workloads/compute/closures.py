def add(by):
    return lambda n: n + by


def scale(by):
    return lambda n: n * by % 10007


def compose(first, second):
    return lambda n: second(first(n))


def main():
    total = 0
    for i in range(8000):
        pipeline = compose(compose(add(i), scale(31)), add(7))
        total += pipeline(i % 100)
    return total


main()
