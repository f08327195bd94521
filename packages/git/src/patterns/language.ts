// What a file's name says about how to compare its lines.

export interface Language {
  /** Spacing, quotes and line breaks are alike only under one name. It is empty for JavaScript and its kin. */
  name: string;
  /** Known to be source code, whatever bytes it holds. */
  source: boolean;
  /** Indentation means nothing. In any other file it may. */
  freeForm: boolean;
  /** It has `/…/` literals. */
  regexes: boolean;
  /** A space separates arguments, as in a shell. */
  splitsWords: boolean;
  /** The kind of quote may decide whether `$x` is expanded. */
  expands: boolean;
}

const JAVASCRIPT = /^\.([cm]?[jt]sx?|json[c5]?|vue|svelte)$/;
const FREE_FORM =
  /^\.(s?css|less|html?|xml|svg|java|kts?|go|rs|c|h|cc|[ch]pp|cs|php|rb|swift|dart|lua|sql|proto|tf)$/;
const SHELL = /^(\.((ba|z|k|c|fi)?sh|bats|mk|mak|ps1|bat|cmd|env|dockerfile)|(gnu)?makefile|dockerfile)$/;
const OTHER_SOURCE = /^\.(pyi?|p[lm]|ya?ml|toml)$/;

export function languageOf(path: string): Language {
  const file = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const dot = file.lastIndexOf(".");
  const ending = file.slice(Math.max(dot, 0));
  const [javascript, shell] = [JAVASCRIPT.test(ending), SHELL.test(ending)];
  const freeForm = javascript || FREE_FORM.test(ending);
  // A file without an extension is often a script.
  const splitsWords = shell || dot <= 0 || /^(make|docker)file\./.test(file);
  return {
    name: javascript ? "" : dot < 0 ? "extensionless" : ending,
    source: freeForm || shell || OTHER_SOURCE.test(ending),
    freeForm,
    regexes: javascript || /^\.(html?|rb|p[lm])$/.test(ending),
    splitsWords,
    expands: !javascript && ending !== ".py",
  };
}
