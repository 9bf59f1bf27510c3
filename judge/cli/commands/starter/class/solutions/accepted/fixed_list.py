class BoundedStack:
    def __init__(self, capacity: int) -> None:
        self.cells = [0] * capacity
        self.count = 0

    def push(self, x: int) -> None:
        self.cells[self.count] = x
        self.count += 1

    def pop(self) -> int:
        if self.count == 0:
            raise IndexError("the stack is empty")
        self.count -= 1
        return self.cells[self.count]

    def size(self) -> int:
        return self.count
