def validate(quantity):
    if quantity % 4 == 0:
        raise ValueError(f"bad quantity {quantity}")
    return quantity * 2


def main():
    total = 0
    complaints = 0
    for i in range(20000):
        try:
            total += validate(i)
        except ValueError as error:
            complaints += len(str(error))
    return [total, complaints]


main()
