go:
  name: Go
  debian_tool: "go:golang-go"
  extensions: [.go]
  main: '\bfunc\s+main\s*\('
  tools: {go: [go], sh: [sh], env: [env]}
  version: version
  adds:
    .build.sh: | # a go.mod gives only the module's name: the version that it asks for may not be here
      go=$1 binary=$2 entry=$3
      shift 3
      export GOCACHE="$TMPDIR/cache" GOPATH="$TMPDIR/go"
      if [ -d "$1" ]; then cp -R "$1" "$GOCACHE"; shift; fi
      for word; do # an exercise's flags follow the sources, and Go wants them first
        case $word in ./*) shift ;; *) break ;; esac
        [ -f go.mod ] || set -- "$@" "$word"
      done
      if [ -f go.mod ]; then
        name=$(sed -n 's/^module[[:space:]]*//p' go.mod)
        rm go.mod && "$go" mod init "${name:-main}" 2>/dev/null
        set -- "$@" "$(dirname "$entry")"
      fi
      exec "$go" build -buildvcs=false -o "$binary" "$@"
  compile: "{sh} .build.sh {go} {binary} {entry} {boost} {sources}"
  run: "{env} GOMEMLIMIT={heap_mib}MiB {folder}/{binary}"
  env: {CGO_ENABLED: "0", GOTOOLCHAIN: local, GOPROXY: "off", GOMAXPROCS: "2"}
  allowance: {extra_memory: 32MiB}
  runtime_memory: 32MiB
  out_of_memory: 'runtime: out of memory|cannot allocate memory'
  install: Install Go, 1.19 or later, for example with `apt install golang-go`.
  example: |
    package main

    import "fmt"

    func main() { fmt.Println("ok") }
  boost: # from 1.20 on, the standard library comes only as source
    files: {}
    make: >-
      {sh} -c 'GOCACHE=$PWD/cache "$0" build bufio bytes container/... fmt math/... os regexp sort strconv strings
      && chmod -R a+rX cache' {go}
    compile: "{boost}/cache"
