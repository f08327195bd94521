packages:
  - apps/*
  - packages/*
ignoredBuiltDependencies:
  - esbuild
ignoredOptionalDependencies:
  - msgpackr-extract
