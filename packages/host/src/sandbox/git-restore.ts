// A sandboxed command cannot write to its git directory, and git locks the index even to restore a file.
import fs from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { shellQuote } from "../commands/command.ts";

/**
 * A `git` that restores files with a throwaway copy of a read-only index. It runs inside the sandbox, with no more
 * rights than the command. Anything else goes to git unchanged, such as work in a repository that a test made.
 */
const wrapper = (git: string, scratch: string) => `#!/bin/sh
git=${shellQuote(git)}
restores_files() {
  while :; do
    case $1 in
      -C) cd -- "$2" && shift 2 || return ;;
      -c) shift 2 ;;
      --no-pager | --*-pathspecs) shift ;;
      *) break ;;
    esac
  done
  verb=$1 staged= files= last=
  case $verb in restore | checkout) shift ;; *) return 1 ;; esac
  for word; do
    case $last in --) [ $verb = restore ] || files=1; break ;; esac
    case $verb:$word in
      restore:--worktree | restore:-W | restore:-SW | restore:-WS) files=1 ;;
      restore:--staged | restore:-S) staged=1 ;;
      checkout:--orphan* | checkout:--detach | checkout:--track*) return 1 ;;
      checkout:--*) ;;
      checkout:-*[bBdt]*) return 1 ;;
    esac
    case $word in --) last=-- ;; -*) ;; *) last=$word ;; esac
  done
  if [ $verb = restore ]; then [ -z "$staged" ] || [ -n "$files" ]; return; fi
  # Switching branches would change the files, and then fail to move HEAD.
  [ -n "$files" ] || { [ "\${last:---}" != -- ] && ! "$git" rev-parse -q --verify "$last^{commit}"; }
}
read_only_index() {
  restores_files "$@" >/dev/null && folder=$("$git" rev-parse --absolute-git-dir) &&
    [ ! -w "$folder" ] && printf %s "$folder/index"
}
case " $* " in *" restore "* | *" checkout "*)
  copy=${shellQuote(scratch)}/index.$$
  if [ -z "$GIT_INDEX_FILE" ] && index=$(read_only_index "$@" 2>/dev/null) &&
    command -p cp -p "$index" "$copy" 2>/dev/null; then
    GIT_INDEX_FILE=$copy exec "$git" -c checkout.guess=false "$@"
  fi
esac
exec "$git" "$@"
`;

/** Puts that `git` in the command's `own` folder, and returns the PATH that leads to it. */
export function withGitRestore(path: string, own: string): string {
  const git = path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, "git"))
    .find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
  if (!git || own.includes(delimiter)) return path;
  const folder = join(own, "bin");
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, "git"), wrapper(git, own), { mode: 0o700 });
  return `${folder}${delimiter}${path}`;
}
