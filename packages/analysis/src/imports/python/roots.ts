import { folderOf, inFolder, isWithin, nameOf, upwards } from "../folders.ts";
import { remembered } from "../remembered.ts";
import { standardLibrary } from "./standard-library.ts";

const PROJECT_FILES = new Set(["pyproject.toml", "setup.py", "setup.cfg", "manage.py"]);
const SOURCE_FOLDERS = ["src", "lib", "python"];
/** What is below these is on nobody else's path. */
const PRIVATE_FOLDER =
  /^(?:tests?|testing|testdata|test[-_]data|fixtures?|examples?|samples?|docs?|_?vendor)$/;

/** Guesses `sys.path` from the layout, since no environment exists to ask. */
export class Roots {
  private readonly packages = new Set<string>();
  private readonly projects = new Set([""]);
  /** For a top-level name, the folders that offer it to the whole repository. */
  private readonly offered = new Map<string, Set<string>>();

  constructor(files: readonly string[]) {
    for (const file of files) {
      if (/^__init__\.pyi?$/.test(nameOf(file)) && file.includes("/")) this.packages.add(folderOf(file));
      if (PROJECT_FILES.has(nameOf(file))) this.projects.add(folderOf(file));
    }
    const installed = new Set([...this.projects].flatMap(withSourceFolders));
    const places = new Set(
      files.flatMap((file) => (/\.pyi?$/.test(file) ? upwards(file.replace(/\.pyi?$/, "")) : [])),
    );
    for (const place of [...places].sort()) {
      const root = folderOf(place);
      if (!installed.has(root) && !(this.packages.has(place) && !this.inPackage(root))) continue;
      this.offered.set(nameOf(place), (this.offered.get(nameOf(place)) ?? new Set<string>()).add(root));
    }
  }

  /** Where the files in `from` may find the top-level module `name`, likeliest first. */
  of(name: string, from: string): string[] {
    return this.byFolder(from)(name);
  }

  private readonly byFolder = remembered((from) => remembered((name) => this.search(name, from)));

  private search(name: string, from: string): string[] {
    // A namespace package's `logging.py` is not what its neighbours mean by `import logging`.
    if (standardLibrary.has(name)) return this.own(from).filter((root) => this.projects.has(root));
    const above = upwards(from);
    const distance = (root: string) => above.findIndex((folder) => isWithin(folder, root));
    const isOpen = (folder: string) => above.includes(folder) || !PRIVATE_FOLDER.test(nameOf(folder));
    // A project with a source folder is made to be installed, as shared test helpers are.
    const isInstalled = (root: string) => nameOf(root) === "src" && this.projects.has(folderOf(root));
    const others = [...(this.offered.get(name) ?? [])]
      .filter((root) => isInstalled(root) || upwards(root).every(isOpen))
      .sort((a, b) => distance(a) - distance(b));
    return [...this.own(from), ...others];
  }

  /** Whether `root` lies below a folder such as `src`, and so is more likely a namespace package. */
  readonly isDoubtful = remembered((root) => {
    const nearest = upwards(root).find(
      (above) => this.projects.has(above) || SOURCE_FOLDERS.includes(nameOf(above)),
    );
    return nearest !== undefined && nearest !== root && !this.projects.has(nearest);
  });

  /** A script's folder, and those above that are no part of a package. */
  private readonly own = remembered((from) =>
    upwards(from)
      .filter(
        (folder) => this.projects.has(folder) || !this.inPackage(folder) || this.holdsScripts(folder, from),
      )
      .flatMap((folder) =>
        withSourceFolders(folder).filter((root) => root === folder || !this.packages.has(root)),
      ),
  );

  private holdsScripts(folder: string, from: string): boolean {
    return folder === from && !this.packages.has(folder);
  }

  private readonly inPackage = remembered((folder) => {
    const nearest = upwards(folder).find((above) => this.packages.has(above) || this.projects.has(above));
    return nearest !== undefined && this.packages.has(nearest);
  });
}

const withSourceFolders = (folder: string) => [
  folder,
  ...SOURCE_FOLDERS.map((name) => inFolder(folder, name)),
];
