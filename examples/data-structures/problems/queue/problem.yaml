format: 1
name: Queue
limits: {time: 1s, timeouts: 3}
languages:
  java: {forbid: [ArrayDeque, LinkedList]}
  cpp: {forbid: [deque, queue, list]}
class: IntQueue
methods:
  enqueue(x): {x: -99..99}
  dequeue(): {}
  peek(): {}
  size(): {}
calls: 1..300
raises: [NoSuchElementException, out_of_range]
leaks: fail
