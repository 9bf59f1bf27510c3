format: 1
name: Bounded stack
limits: {time: 1s, memory: 256MiB, timeouts: 3} # after 3 timeouts, the other tests count as failed

# Students write this class, in Python, Java, C++ or JavaScript. The arguments are fields of `input`.
class: BoundedStack(capacity)
input:
  - capacity: 1..5

# A generated test makes one object, and a sequence of these calls.
methods:
  push(x): {x: -9..9}
  pop(): {}
  size(): {}
calls: 1..100

# These exceptions are results. A program in another language than the reference's may raise any of them.
raises: [IndexError, IllegalStateException, out_of_range, RangeError]
