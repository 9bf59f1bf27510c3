java:
  name: Java
  extensions: [.java]
  main: '\bvoid\s+main\s*\('
  tools: {javac: [javac], java: [java]}
  version: -version
  compile: >- # with an empty source path, javac looks for no class by the name of its file
    {javac} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xmx1g -J-Xss64m {boost}
    -J-Dfile.encoding=UTF-8 -encoding UTF-8 -proc:none -XDstringConcat=inline -sourcepath .classes -d .classes {sources}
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
