packages:
  - packages/*
  - conformance
  - bench

onlyBuiltDependencies:
  - better-sqlite3

updateNotifier: false
