# A written plan for examples/tally: the quick start's refactor, by fan-out.
# In a git repository holding a copy of that project, with lebab on the PATH:
#   muster run --plan path/to/plan.yaml
goal: Move tally from ES5 to modern syntax and ES modules
verify: node --test
accept:
  - "! grep -rnE 'var |require[(]|prototype' bin src test"
tasks:
  - key: syntax
    subject: Use modern syntax
    forEach: { files: "{bin,src,test}/*.js", matching: "var ", batch: 3 }
    run: for file; do lebab --replace "$file" -t class,let,arrow,arrow-return,template || exit; done
    accept:
      - '! grep -n ''var '' "$@"'
  - key: modules
    subject: Switch to ES modules
    blockedBy: [syntax]
    files: [package.json, "{bin,src,test}/*.js"]
    run: lebab --replace '{bin,src,test}/*.js' -t commonjs,no-strict && npm pkg set type=module
    accept:
      - "! grep -rn 'require(' bin src test"
