"""How file operations tell their caller what they are about to spend."""

BYTES_PER_STEP = 4096
CHUNK_SIZE = 256 * 1024


class Costs:
    """Ignores all costs. A run overrides the methods, and stops an operation by raising."""

    def work(self, steps: int) -> None:
        """A step is about one system call, or `BYTES_PER_STEP` bytes read or written."""

    def allocate(self, size: int) -> None:
        """The operation is about to hold `size` more bytes of memory."""

    def transfer(self, size: int) -> None:
        self.work(1 + size // BYTES_PER_STEP)


FREE = Costs()
