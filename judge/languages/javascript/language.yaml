javascript:
  name: JavaScript
  debian_tool: "node:nodejs"
  extensions: [.js, .mjs, .cjs]
  main: '\b(stdin|readFileSync|console)\b'
  imports: '\b(require|from|import)\b.*/{stem}\b'
  tools: {node: [node, nodejs]}
  locate: "{tool} -p process.execPath"
  compile: "{node} --check {entry}"
  adds: # process.exit() drops what a non-blocking stream has not written yet
    .blocking.cjs: process.stdout._handle?.setBlocking?.(true);
  run: "{node} --max-old-space-size={heap_mib} --stack-size={stack_kib} -r {folder}/.blocking.cjs {folder}/{entry}"
  allowance: {time_factor: 2, extra_time: 1s, extra_memory: 96MiB}
  runtime_memory: 64MiB
  out_of_memory: 'heap out of memory|Array buffer allocation failed'
  install: Install Node.js, for example with `apt install nodejs`.
  example: console.log("ok")
