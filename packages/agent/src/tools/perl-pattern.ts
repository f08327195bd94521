// Models write patterns as for ripgrep or `grep -P`. JavaScript would silently misread some of that.
import { invalid, messageOf, namedClasses } from "@muster/host";

const PIECE = /\\Q(.*?)(?:\\E|$)|\\x\{\w+\}|\\.|\[(\^?)(\]?(?:\[:\w+:\]|\\.|[^\]\\])*)\]|\(\?P</gs;
const MEMBER = /^\]|\[:(\w+):\]|\\x\{\w+\}|\\./gs;
const anchors: Record<string, string> = { "\\A": "^", "\\z": "$", "\\Z": "$", "\\K": "", "\\h": "[ \\t]" };

function escapeOf(piece: string): string {
  if (piece.startsWith("\\x{")) return `\\u${piece.slice(2)}`;
  if (/^\\[^\W\d_bBcdDfknpPrsStuvwWx]/.test(piece)) throw new Error(`${piece} is not supported`);
  // Punctuation as a code, which the strict syntax that \p needs accepts too.
  return /^\\[ -/:-@_`~]/.test(piece) ? `\\x${piece.charCodeAt(1).toString(16)}` : piece;
}

function memberOf(member: string, name?: string): string {
  if (name) return namedClasses[name] ?? member;
  return member === "]" ? "\\]" : member === "\\h" ? " \\t" : escapeOf(member);
}

function pieceOf(piece: string, quoted?: string, negated?: string, members?: string): string {
  if (quoted !== undefined) return quoted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (members !== undefined) return `[${negated}${members.replace(MEMBER, memberOf)}]`;
  return piece === "(?P<" ? "(?<" : (anchors[piece] ?? escapeOf(piece));
}

/** A pattern for one line at a time. Several lines of pattern are alternatives, as in grep. */
export function perlPattern(pattern: string): RegExp {
  const [, flags = "", rest = ""] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(pattern) ?? [];
  try {
    const source = rest.replace(PIECE, pieceOf).split("\n").filter(Boolean).join("|");
    const unicode = /(?<!\\)\\[pPu]\{/.test(source);
    return new RegExp(source, `s${flags.includes("i") ? "i" : ""}${unicode ? "u" : ""}`);
  } catch (error) {
    throw invalid(
      `That pattern cannot be used: ${messageOf(error).replace(/^.*: /s, "")}. ` +
        "Escape literal parentheses and brackets, and put (?i) only at the start.",
    );
  }
}
