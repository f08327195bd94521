import type { Repository } from "@muster/git";
import type { Project } from "../workspace/project.ts";

export interface Observation {
  /** A `note` limits what Muster can do here, or costs disk. A `warning` puts results in doubt. A `problem` is damage. */
  level: "ok" | "note" | "warning" | "problem";
  message: string;
  remedy?: string;
  /** `fix` mends it. */
  fixable?: boolean;
}

export interface Subject extends Project {
  /** Absent outside a usable repository, where the board still works. */
  repo?: Repository;
  /** Why there is no repository. */
  gitFault?: string;
}

export interface Check {
  name: string;
  /** Changes nothing. An expected error that it throws counts as a problem. */
  look(patient: Subject): Observation[] | Promise<Observation[]>;
  fix?(patient: Subject): Promise<unknown>;
}
