# Turns on TypeScript's `strict`. The errors are mended first and the flag is set last,
# so that every commit builds. It needs a model, and TypeScript installed in the project.
goal: Make the project compile under TypeScript's strict mode
constraints:
  - Do not change what the code does at run time, unless an error shows a real bug.
accept:
  - npx --no -- tsc --noEmit
tasks:
  - key: errors
    subject: Mend the strict errors
    description: >-
      Give precise types, taken from how the values are used. Where a value may be missing,
      handle that case instead of asserting it away with `!`.
    forEach: { from: npx --no -- tsc --noEmit --strict, order: imports }
  - subject: Turn on strict
    description: 'Set "strict": true in the compilerOptions of tsconfig.json.'
    blockedBy: [errors]
    files: [tsconfig.json]
    run: >-
      perl -0pi -e 's/^([^\/\n]*"strict":\s*)(false|true)/${1}true/m
      or s/("compilerOptions":\s*\{)(\s*)/$1$2"strict": true,$2/' tsconfig.json
    accept:
      - 'npx --no -- tsc --showConfig | grep ''"strict": true'''
    fallback: agent
