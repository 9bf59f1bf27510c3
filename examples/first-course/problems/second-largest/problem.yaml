name: Second largest
function: second_largest(a)
languages:
  python: {forbid: [sorted, sort]}
input:
  - a: {list: 2..10, of: -20..20}
require:
  - max(a) > min(a)
