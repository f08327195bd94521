# Moves a package from CommonJS to ES modules, with lebab on the PATH. Try it on examples/tally.
# A half-converted package does not load, so all of it lands as one commit.
# A model is needed only for the files that lebab cannot convert.
goal: Move the package from CommonJS to ES modules
tasks:
  - key: all
    subject: Switch to ES modules
    atomic: true
  - subject: Use import and export
    description: Replace `require` and `exports` with `import` and `export`. Give relative imports their file's extension.
    parent: all
    forEach: { files: "**/*.js", matching: '\brequire\(|\bexports\b', batch: auto }
    run: for file; do lebab --replace "$file" -t commonjs,no-strict || exit; done
    accept:
      - '! grep -HnE ''\brequire\(|\bmodule\.exports\b|\bexports\.|__dirname|__filename'' "$@"'
    fallback: agent
  - subject: Declare the package a module
    parent: all
    files: [package.json]
    run: npm pkg set type=module
