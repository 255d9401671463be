// Files from the user's machine, dropped or chosen. They are only ever read here.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

/** The same file under its path, since a class's files all have the same few names. */
function withPath(file: File, path: string): File {
  return path ? new File([file], path.replace(/^\//, "")) : file;
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [withPath(file, entry.fullPath)];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    // A folder is listed a batch at a time.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) {
      // A student who handed in nothing must still be seen.
      return files.length > 0 ? files : [withPath(new File([], ""), `${entry.fullPath}/`)];
    }
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

async function dropped({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  return (await Promise.all(entries.map(filesIn))).flat();
}

interface PickerProps {
  label: string;
  takes?: "file" | "files" | "folder";
  take: (files: File[]) => void;
}

export function FilePicker({ label, takes = "file", take }: PickerProps): JSX.Element {
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    take([...(input.files ?? [])].map((file) => withPath(file, file.webkitRelativePath)));
    // Choosing the same file again must read it again.
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        multiple={takes === "files"}
        ref={(input) => {
          if (input) input.webkitdirectory = takes === "folder";
        }}
        onChange={choose}
      />
    </label>
  );
}

interface Props {
  take: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileDrop({ take, children }: Props): JSX.Element {
  const [state, setState] = useState<"ready" | "over" | "failed">("ready");
  const drop = (event: DragEvent): void => {
    setState("ready");
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropped(event.dataTransfer).then(take, () => setState("failed"));
  };
  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setState("over");
  };
  return (
    <div
      class={`file-drop wide ${state}`}
      onDragOver={hover}
      onDragLeave={() => setState("ready")}
      onDrop={drop}
    >
      {children}
      {state === "failed" && (
        <p class="problem" role="alert">
          The browser would not open that folder. Choose it with the button instead.
        </p>
      )}
    </div>
  );
}
