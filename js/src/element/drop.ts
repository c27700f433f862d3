// Takes zips, loose files and whole folders that are dropped on an element.
import type { FileLike } from "../mods/types.js";

/** Far more than a library takes. It stops the walk when a whole disk is dropped by mistake. */
const MAX_ENTRIES = 20_000;
/** The name of that error. The manager words it, as a host has this file long before it has the words. */
export const TOO_MANY = "TooManyFilesError";

async function filesUnder(roots: readonly FileSystemEntry[]): Promise<FileLike[]> {
  const [entries, files] = [[...roots], [] as FileLike[]];
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      const webkitRelativePath = entry.fullPath.slice(1);
      files.push({ webkitRelativePath, size: file.size, arrayBuffer: () => file.arrayBuffer() });
      continue;
    }
    // A reader gives a hundred entries at a time.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const read = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await read(); batch.length > 0; batch = await read()) {
      if (entries.push(...batch) > MAX_ENTRIES) throw Object.assign(new Error(), { name: TOO_MANY });
    }
  }
  return files;
}

/** A transfer is emptied when its event ends, so it is read before any waiting. */
export async function filesOf(transfer: DataTransfer): Promise<FileLike[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some(({ isDirectory }) => isDirectory) ? filesUnder(entries) : [...transfer.files];
}

/** `zone` has the class "dragging" while files are held over it. */
export function acceptDrops(zone: HTMLElement, onDrop: (files: Promise<FileLike[]>) => void): void {
  zone.addEventListener("dragleave", () => zone.classList.remove("dragging"));
  for (const type of ["dragenter", "dragover", "drop"] as const) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle("dragging", type !== "drop");
      if (type === "drop") onDrop(filesOf(event.dataTransfer));
      else event.dataTransfer.dropEffect = "copy";
    });
  }
}
