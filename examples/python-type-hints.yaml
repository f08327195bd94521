# Adds type hints until mypy has nothing to say. Imported modules go first, so that each
# agent sees the types that it builds on. It needs a model, and mypy on the PATH.
goal: Give every function type hints
constraints:
  - Do not change what the code does at run time.
  - Use only syntax that the project's oldest Python has, and `Any` only where no other type is true.
tasks:
  - subject: Add type hints
    description: Annotate each function's parameters and result, from its body and its callers.
    forEach:
      from: mypy --disallow-untyped-defs --cache-dir=/dev/null .
      order: imports
      batch: 3
