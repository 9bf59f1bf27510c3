script: # a problem package's folder with `build` and `run` scripts
  name: Build and run scripts
  tools: {sh: [sh]}
  version: -c 'echo sh'
  compile: "{sh} -c '[ ! -f build ] || ./build'"
  run: "{sh} -c '\"$0\" \"$@\"' {folder}/run"
