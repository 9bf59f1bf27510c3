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
