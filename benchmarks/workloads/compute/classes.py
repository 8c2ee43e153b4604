class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def plus(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def dot(self, other):
        return self.x * other.x + self.y * other.y


def main():
    position = Vector(0, 0)
    total = 0
    for i in range(10000):
        step = Vector(i % 7 - 3, i % 5 - 2)
        position = position.plus(step)
        total += position.dot(step)
    return total


main()
