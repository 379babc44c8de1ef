/** Full ref names, each with the commit that it points at. */
export type Refs = Map<string, string>;

/** One log's branch and tags, in a folder of this machine or behind a remote. */
export interface Branch {
  /** Where the log's objects are read and written. */
  readonly gitdir: string;
  /** The commit that the branch is at now. Its objects are in `gitdir` on return. */
  tip(stop?: AbortSignal): Promise<string | undefined>;
  /** Moves the branch to a descendant of `from` and adds the tags, or returns false because it has left `from`. */
  advance(from: string | undefined, to: string, tags: Refs): Promise<boolean>;
  tags(): Promise<Refs>;
  /** Creates the tags, replacing any that point elsewhere. */
  placeTags(tags: Refs): Promise<void>;
  erase(): Promise<void>;
  /** Housekeeping that no caller waits for. `grown` says that the log has just gained enough to be worth packing. */
  tidy(grown: boolean): Promise<void>;
}
