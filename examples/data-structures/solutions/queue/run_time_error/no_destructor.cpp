#include <stdexcept>

class IntQueue {
    struct Node {
        int value;
        Node *next;
    };
    Node *first = nullptr;
    Node *last = nullptr;
    int count = 0;

public:
    void enqueue(int x) {
        Node *node = new Node{x, nullptr};
        (count++ == 0 ? first : last->next) = node;
        last = node;
    }

    int dequeue() {
        int x = peek();
        Node *old = first;
        first = first->next;
        delete old;
        count--;
        return x;
    }

    int peek() const {
        if (count == 0) {
            throw std::out_of_range("the queue is empty");
        }
        return first->value;
    }

    int size() const { return count; }
};
