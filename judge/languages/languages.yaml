# The keys are described in docs/languages.md. Each example must stay clean under a course's strictest flags.

c:
  name: C
  extensions: [.c]
  headers: [.h]
  main: &c-main '\bmain\s*\([^;{]*\)\s*(try\s*)?\{'
  tools: {cc: [gcc, clang, cc]}
  version_flags: # GCC 14 and Clang 16 made errors of old warnings, such as a call without its header
    '\) (1[4-9]|[2-9]\d)\.\d': -fpermissive
    clang: -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type
  warnings: &c-warnings -Wall -Wno-unused -Wno-unused-result -Wno-sign-compare -Wno-char-subscripts -Wno-unknown-pragmas
  compile: # static linking halves the start-up of every test
    - "{cc} -O2 -std=gnu17 {warnings} {version_flags} -pipe -static -DONLINE_JUDGE -I. -o {binary} {sources} -lm -pthread"
    - "{cc} -O2 -std=gnu17 {warnings} {version_flags} -pipe -DONLINE_JUDGE -I. -o {binary} {sources} -lm -pthread"
  sanitize: "{cc} -O1 -g -std=gnu17 {version_flags} -fsanitize=address,undefined -fno-sanitize-recover=all -DONLINE_JUDGE -I. -o {binary} {sources} -lm -pthread"
  run: "{folder}/{binary}"
  install: Install GCC, for example with `apt install gcc`.
  example: |
    #include <stdio.h>
    int main(void) { puts("ok"); return 0; }

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++, .cp]
  headers: [.h, .hpp, .hh, .hxx, .inc, .tpp, .ipp]
  main: *c-main
  tools: {cxx: [g++, clang++, c++]}
  warnings: *c-warnings
  compile:
    - "{cxx} -O2 -std=gnu++20 {warnings} -pipe -static -pthread -DONLINE_JUDGE {boost} -I. -o {binary} {sources}"
    - "{cxx} -O2 -std=gnu++20 {warnings} -pipe -pthread -DONLINE_JUDGE {boost} -I. -o {binary} {sources}"
    - "{cxx} -O2 -std=gnu++17 {warnings} -pipe -pthread -DONLINE_JUDGE -I. -o {binary} {sources}"
  sanitize: "{cxx} -O1 -g -std=gnu++20 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -pthread -DONLINE_JUDGE -I. -o {binary} {sources}"
  run: "{folder}/{binary}"
  older_standards: # what each later standard removed, and the names that it took
    -std=gnu++17: >-
      (?mx) error: .* (operator>>.*char\s?\*
      | ['‘](concept|requires|char8_t|consteval|constinit|co_\w+)['’] | char8_t
      | ['‘](ranges|views|numbers|span|ssize|lerp|midpoint|popcount|bit_\w+|rot[lr]|barrier|latch|format|identity
      |endian|integral|regular|predicate|relation|erase|erase_if)\b.*(ambiguous|redeclared))
    -std=gnu++14: >-
      (?mx) error: .* (dynamic\sexception\sspecifications | invocable\sas\sconst | operand\sof\stype\s.bool
      | ['‘](data|size|empty|byte|gcd|lcm|apply|any|sample|beta|visit|clamp|reduce|optional|variant|invoke|hypot
      |legendre|hermite)\b.*(ambiguous|redeclared))
    -std=gnu++11: "error: .*['‘]gets['’]"
  out_of_memory: 'std::bad_alloc'
  install: Install G++, for example with `apt install g++`.
  example: |
    #include <cstdio>
    int main() { std::puts("ok"); return 0; }
  boost: # a precompiled header; its flags must be those of `compile`, or GCC ignores it
    when: 'bits/stdc\+\+\.h'
    files: {bits/all.h: "#include <bits/stdc++.h>\n"}
    make: "{cxx} -O2 -std=gnu++20 -pipe -pthread -DONLINE_JUDGE -x c++-header bits/all.h -o bits/stdc++.h.gch"
    compile: "-I{boost}"

java:
  name: Java
  extensions: [.java]
  main: '\bvoid\s+main\s*\('
  tools: {javac: [javac], java: [java]}
  version: -version
  compile: >-
    {javac} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Xss64m {boost}
    -J-Dfile.encoding=UTF-8 -encoding UTF-8 -proc:none -XDstringConcat=inline -d .classes {sources}
  run: >- # a small young generation leaves the heap to large arrays; the thresholds spare the JIT start-up code
    {java} -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr
    -Xlog:disable -Xms32m -Xmx{heap_mib}m -Xmn16m -Xss{stack_mib}m {boost} -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=15000
    -cp {folder}/.classes:{folder} {entry}
  allowance: {time_factor: 2, extra_time: 1s, extra_memory: 128MiB}
  runtime_memory: 104MiB
  out_of_memory: 'java\.lang\.OutOfMemoryError'
  install: Install a JDK, for example with `apt install default-jdk-headless`.
  example: |
    /** An example. */
    final class Main {
      /** Unused. */
      private Main() {}
      /**
       * Prints a word.
       * @param args unused
       */
      public static void main(final String[] args) { System.out.println("ok"); }
    }
  boost: # an archive of the classes that javac and usual programs load, for JVMs that are not warm
    after: 4
    files:
      Warm.java: |
        import java.io.*;
        import java.util.*;
        import java.util.stream.*;
        class Warm {
          public static void main(String[] args) throws Exception {
            Scanner scanner = new Scanner("1 2 3.5 a\nb");
            scanner.nextInt(); scanner.nextLong(); scanner.nextDouble(); scanner.next(); scanner.nextLine();
            new BufferedReader(new InputStreamReader(System.in)).readLine();
            new StreamTokenizer(new StringReader(new StringTokenizer("1").nextToken())).nextToken();
            List<Integer> list = new LinkedList<>(Arrays.stream("2 1".split("\\s+")).mapToInt(Integer::parseInt).boxed().collect(Collectors.toList()));
            list.sort(Comparator.comparingInt(x -> x));
            Arrays.sort(new int[] {2, 1});
            PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
            out.printf("%d %.2f %s%n", 1, 2.5, List.of(new PriorityQueue<>(list), new ArrayDeque<>(list), new TreeSet<>(list), new Stack<>(), new java.math.BigInteger("1")));
          }
        }
    make:
      - "{java} -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList=classes.txt Warm.java"
      - "{java} -XX:-UsePerfData -Xmx512m -Xshare:dump -XX:SharedClassListFile=classes.txt -XX:SharedArchiveFile=classes.jsa"
    compile: "-J-XX:SharedArchiveFile={boost}/classes.jsa -J-Xlog:disable" # JDK 25 would log what it cannot share
    run: "-XX:SharedArchiveFile={boost}/classes.jsa"
  warm:
    mode: reuse
    instead_of: "{entry}"
    words: -cp {warm}/.classes judge.WarmRuntime {folder}/.classes {entry}
    compiler: >-
      {java} -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx1g -Xss64m
      -Dfile.encoding=UTF-8 -cp {warm}/.classes judge.WarmCompiler

python: &python
  name: Python
  extensions: [.py, .py3]
  main: '\b(input|stdin|print|stdout|open)\b'
  imports: '(?m)^\s*(from|import)\b[^#\n]*\b{stem}\b'
  tools: {python: ["<own>"]}
  compile: "{python} -S -B -c {python_check} {entry}"
  run: "{python} -S -B -c {python_start} {folder}/{entry}"
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0"}
  allowance: {time_factor: 4, extra_time: 2s, extra_memory: 32MiB}
  out_of_memory: '(?m)^MemoryError'
  example: print("ok")
  warm: {mode: fork, instead_of: "{python_start}", words: "{python_fork}"}

pypy:
  <<: *python
  name: PyPy
  shebang: pypy
  tools: {python: [pypy3, pypy]}
  locate: "{tool} -c 'import sys; print(sys.executable)'"
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0", PYPY_GC_NURSERY: 4MB}
  allowance: {time_factor: 3, extra_time: 2s, extra_memory: 128MiB}
  install: Install PyPy, for example with `apt install pypy3`.

javascript:
  name: JavaScript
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

rust:
  name: Rust
  extensions: [.rs]
  main: '\bfn\s+main\s*\('
  tools: {rustc: [rustc]}
  locate: "{tool} --print sysroot"
  compile: "{rustc} -O --edition 2021 --crate-name main -C strip=debuginfo -o {binary} {entry}"
  run: "{folder}/{binary}"
  out_of_memory: 'memory allocation of \d+ bytes failed'
  install: Install Rust, for example with `apt install rustc`.
  example: |
    //! An example.
    fn main() { println!("ok"); }

kotlin:
  name: Kotlin
  extensions: [.kt]
  main: '\bfun\s+main\s*\('
  tools: {java: [java], kotlinc: [kotlinc]}
  parts: # `kotlinc` is a shell script, which some installers wrap in another
    compiler: ["{kotlinc}/../../lib/kotlin-compiler.jar", "{kotlinc}/../../libexec/*/kotlin-compiler.jar", "{kotlinc}/../../libexec/kotlin/lib/kotlin-compiler.jar"]
    library: "{compiler}/.."
  version: -XX:TieredStopAtLevel=1 -cp {compiler} org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -version
  compile: >-
    {java} -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xms256m -Xmx1g -Xss64m {boost} -Dfile.encoding=UTF-8
    -cp {compiler} org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-reflect -d .classes {sources}
  run: >-
    {java} -XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr
    -Xlog:disable -Xms32m -Xmx{heap_mib}m -Xmn16m -Xss{stack_mib}m -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
    -cp {folder}/.classes:{folder}:{library}/kotlin-stdlib.jar {entry}
  allowance: {time_factor: 2, extra_time: 1s, extra_memory: 128MiB}
  runtime_memory: 104MiB
  out_of_memory: 'java\.lang\.OutOfMemoryError'
  install: Install a JDK and Kotlin, for example conda-forge's `kotlin`, and put `kotlinc` on PATH.
  example: |
    fun main() { println("ok") }
  boost: # an archive of the compiler's classes
    files: {Warm.kt: "fun main() { println(readLine()!!.split(' ').map { it.toInt() }.sorted().sum()) }"}
    make: >-
      {java} -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx1g -XX:ArchiveClassesAtExit=classes.jsa -Xlog:disable
      -cp {compiler} org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-reflect -d .classes Warm.kt
    compile: "-XX:SharedArchiveFile={boost}/classes.jsa -Xlog:disable"

csharp:
  name: C#
  extensions: [.cs]
  main: '\bMain\s*\(|(?m:^(Console\.|(var|int|long|string)\b[\[\]?]* \w+ =))' # or statements outside any class
  tools: {dotnet: [dotnet], sh: [sh], env: [env]}
  parts: # the compiler alone: `dotnet build` takes many seconds, and wants the network
    compiler: "{dotnet}/../sdk/*/Roslyn/bincore/csc.dll"
    references: "{dotnet}/../packs/Microsoft.NETCore.App.Ref/*/ref/net*"
    root: "{dotnet}/.."
  version: "{compiler} -version"
  adds: # what a new console project has
    .usings.cs: >-
      global using System; global using System.Collections.Generic; global using System.IO; global using System.Linq;
      global using System.Threading; global using System.Threading.Tasks;
    .main.runtimeconfig.json: >-
      {"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}
    .build.sh: | # every library, since an editor adds `using` lines that the program never needs
      for library in "$1"/*.dll; do printf -- '-r:"%s"\n' "$library"; done >.references.rsp
      shift
      exec "$@" @.references.rsp
  compile: >-
    {sh} .build.sh {references} {dotnet} {compiler} -nologo -noconfig -nostdlib -optimize -unsafe -nullable:annotations
    -debug:embedded -utf8output -define:ONLINE_JUDGE -out:{binary}.dll .usings.cs {sources}
  run: "{env} DOTNET_GCHeapHardLimit={heap_hex} {dotnet} {folder}/{binary}.dll"
  env: # the sandbox refuses the shared memory and the sockets that the first two need
    DOTNET_EnableWriteXorExecute: "0"
    DOTNET_EnableDiagnostics: "0"
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"
    DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0"
    DOTNET_gcServer: "0"
    DOTNET_gcConcurrent: "0"
    DOTNET_GCgen0size: "0x1000000"
    DOTNET_TieredPGO: "0"
  allowance: {time_factor: 2, extra_time: 1s, extra_memory: 96MiB}
  runtime_memory: 48MiB
  out_of_memory: 'Out of memory\.|System\.OutOfMemoryException'
  install: Install the .NET SDK, 8 or later, for example conda-forge's `dotnet-sdk`, and put `dotnet` on PATH.
  example: |
    System.Console.WriteLine("ok");

go:
  name: Go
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

ruby:
  name: Ruby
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

script: # a problem package's folder with `build` and `run` scripts
  name: Build and run scripts
  tools: {sh: [sh]}
  version: -c 'echo sh'
  compile: "{sh} -c '[ ! -f build ] || ./build'"
  run: "{sh} -c '\"$0\" \"$@\"' {folder}/run"
