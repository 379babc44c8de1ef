packages:
  - packages/*
  - conformance
  - bench

onlyBuiltDependencies:
  - better-sqlite3

updateNotifier: false

overrides:
  # hypercore, the benchmark's peer, cannot load later versions on Node 20.
  fs-native-extensions: "<1.6"
