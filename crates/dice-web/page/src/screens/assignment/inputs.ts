// Chosen or dropped files as `check` takes them: the loose files, and then each folder's entries.

import type { Folder } from "../../../generated/types";

export interface Inputs {
  request: { files: string[]; folders: Folder[] };
  files: File[];
}

/** A file of a folder is named by its path. */
export function inputsOf(all: readonly File[]): Inputs {
  const sorted = all.toSorted((one, other) =>
    one.name.localeCompare(other.name, "en", { numeric: true }),
  );
  const loose: File[] = [];
  const byFolder = new Map<string, File[]>();
  for (const file of sorted) {
    const [root = "", ...rest] = file.name.split("/");
    if (rest.length === 0) loose.push(file);
    else if (byFolder.has(root)) byFolder.get(root)?.push(file);
    else byFolder.set(root, [file]);
  }
  const folders = [...byFolder].map(([name, files]) => ({
    name,
    entries: files.map((file) => file.name.slice(name.length + 1) || "/"),
  }));
  return {
    request: { files: loose.map((file) => file.name), folders },
    files: [...loose, ...[...byFolder.values()].flat()],
  };
}
