class Tree:
    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None

    def insert(self, key):
        if key < self.key:
            if self.left is not None:
                self.left.insert(key)
            else:
                self.left = Tree(key)
        elif self.right is not None:
            self.right.insert(key)
        else:
            self.right = Tree(key)

    def height(self):
        left = 0 if self.left is None else self.left.height()
        right = 0 if self.right is None else self.right.height()
        return 1 + max(left, right)


def main():
    root = Tree(5000)
    for i in range(3000):
        root.insert(i * 7919 % 10007)
    return root.height()


main()
