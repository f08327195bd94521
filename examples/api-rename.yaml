# Renames a method without a model: add the new name, move the callers, remove the old name.
# Each step passes the tests by itself. As written, it fits examples/tally.
goal: Rename Invoice's total() to gross()
accept:
  - '! grep -rnE ''\.total\b'' README.md bin src test'
tasks:
  - key: add
    subject: Add gross(), with total() as its alias
    files: [src/invoice.js]
    run: |
      ast-grep run -U -p 'Invoice.prototype.total = $F;' -r 'Invoice.prototype.gross = $F;
      Invoice.prototype.total = Invoice.prototype.gross;' src/invoice.js
  - key: callers
    subject: Call gross()
    blockedBy: [add]
    forEach: { files: "**/*.js", matching: '\.total\(', batch: auto }
    run: ast-grep run -U -p '$INVOICE.total()' -r '$INVOICE.gross()' "$@"
    accept:
      - '! grep -Hn ''\.total('' "$@"'
  - subject: Update the README
    blockedBy: [add]
    files: [README.md]
    run: perl -pi -e 's/\.total\(/.gross(/g' README.md
  - subject: Remove total()
    blockedBy: [callers]
    files: [src/invoice.js]
    run: ast-grep run -U -p 'Invoice.prototype.total = $F;' -r '' src/invoice.js
