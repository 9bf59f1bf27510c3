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
  debug_flags: -optimize-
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
