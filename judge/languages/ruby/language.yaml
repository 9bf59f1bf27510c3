ruby:
  name: Ruby
  debian_tool: "ruby:ruby"
  extensions: [.rb]
  main: '\b(gets|STDIN|ARGF|stdin|puts|print)\b'
  imports: '\b(require|require_relative|load)\b.*\b{stem}\b'
  tools: {ruby: [ruby]}
  locate: "{tool} -e 'print RbConfig.ruby'"
  compile: "{ruby} --disable-gems -c {entry}"
  run: "{ruby} -I {folder} {folder}/{entry}"
  env: {RUBY_THREAD_VM_STACK_SIZE: "67108864"}
  allowance: {time_factor: 4, extra_time: 2s, extra_memory: 64MiB}
  out_of_memory: 'NoMemoryError|failed to allocate memory'
  install: Install Ruby, for example with `apt install ruby`.
  example: puts "ok"
