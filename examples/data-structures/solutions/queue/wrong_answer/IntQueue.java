import java.util.NoSuchElementException;

public class IntQueue {
    private int[] cells = new int[4];
    private int first = 0;
    private int count = 0;

    public void enqueue(int x) {
        if (count == cells.length) {
            int[] larger = new int[2 * count];
            for (int i = 0; i < count; i++) {
                larger[i] = cells[i];
            }
            cells = larger;
            first = 0;
        }
        cells[(first + count++) % cells.length] = x;
    }

    public int dequeue() {
        int x = peek();
        first = (first + 1) % cells.length;
        count--;
        return x;
    }

    public int peek() {
        if (count == 0) {
            throw new NoSuchElementException("the queue is empty");
        }
        return cells[first];
    }

    public int size() {
        return count;
    }
}
