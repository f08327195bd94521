/** Linux takes 128 kB in one argument, and some systems little more in all of them. */
const LONGEST_INLINE_BYTES = 100_000;
/** Each argument also costs a pointer and its terminator. */
const ARGUMENT_BYTES = 9;

interface ShellText {
  command: string;
  args?: readonly string[];
}

/** One word of shell text that stands for exactly `text`. */
export const shellQuote = (text: string): string =>
  /^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export const fitsInline = ({ command, args = [] }: ShellText): boolean =>
  [command, ...args].reduce((sum, text) => sum + Buffer.byteLength(text) + ARGUMENT_BYTES, 0) <=
  LONGEST_INLINE_BYTES;

/** The command and its arguments as a script for a shell to source. A file has no limit on its size. */
export const scriptOf = ({ command, args = [] }: ShellText): string =>
  `set -- ${args.map(shellQuote).join(" ")}; eval ${shellQuote(command)}\n`;
