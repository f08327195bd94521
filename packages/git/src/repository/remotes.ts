import type { Git } from "../runner/git.ts";

/** Where work on a branch is meant to go, by the repository's own settings. No remote is contacted. */
export interface Remotes {
  names: string[];
  /** The remote that new branches are pushed to. */
  pushTo: string;
  /** The remote that takes pull requests. */
  target: string;
  /** The branch's name on `target`, if it tracks one there. */
  upstreamName?: string;
  /** The default branch of `target`, if the clone knows it. */
  defaultName?: string;
  /** `target` as `[HOST/]OWNER/NAME`, where there are other remotes that it could be taken for. */
  repository?: string;
  /** The owner of `pushTo`, if that is a fork of `target`. */
  forkOwner?: string;
}

/** Nothing for a local path. A user name or token in the URL is left out. */
function hosted(url = ""): { owner: string; repository: string } | undefined {
  const [, host = "", owner, name] =
    /^(?:\w[\w+]*:\/\/(?:[^/]*@)?([\w.-]+)(?::\d+)?\/|(?:[^/@]+@)?([\w.-]+):\/?)([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/
      .exec(url)
      ?.filter((group) => group !== undefined) ?? [];
  // A host without a dot is an alias in the user's SSH config.
  const prefix = host.includes(".") && !/^(ssh\.|www\.)?github\.com(-|$)/.test(host) ? `${host}/` : "";
  return owner && name ? { owner, repository: `${prefix}${owner}/${name}` } : undefined;
}

/** `config` holds git's `remote.*` and `branch.*` settings, by the keys that git prints. */
export function chooseRemotes(config: ReadonlyMap<string, string>, branch: string | undefined): Remotes {
  const names = [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const known = (name: string | undefined) => names.find((other) => other === name);
  const ofBranch = (key: string) =>
    branch === undefined ? undefined : config.get(`branch.${branch}.${key}`);
  const tracked = known(ofBranch("remote"));
  const usual = tracked ?? known("origin") ?? names[0] ?? "origin";
  // `gh repo set-default` writes this key.
  const target = names.find((name) => config.get(`remote.${name}.gh-resolved`) === "base") ?? usual;
  const fork = usual === "upstream" ? known("origin") : undefined;
  const pushTo = known(ofBranch("pushremote")) ?? known(config.get("remote.pushdefault")) ?? fork ?? usual;
  const [from, to] = [pushTo, target].map((name) => hosted(config.get(`remote.${name}.url`)));
  return {
    ...{ names, pushTo, target },
    upstreamName: tracked === target ? ofBranch("merge")?.replace(/^refs\/heads\//, "") : undefined,
    repository: names.length > 1 ? to?.repository : undefined,
    forkOwner: to && from?.owner !== to.owner ? from?.owner : undefined,
  };
}

export async function readRemotes(git: Git, branch: string | undefined): Promise<Remotes> {
  const rows = await git.fields(["config", "-z", "--get-regexp", "^(remote|branch)\\."], { answers: [1] });
  const config = new Map(rows.map((row) => row.split("\n")).map(([key = "", value = ""]) => [key, value]));
  const remotes = chooseRemotes(config, branch);
  const prefix = `refs/remotes/${remotes.target}/`;
  const head = await git.text(["symbolic-ref", "--quiet", `${prefix}HEAD`], { answers: [1, 128] });
  return { ...remotes, defaultName: head.slice(prefix.length) || undefined };
}
