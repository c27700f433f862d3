// A dropped file's text.
import { readText } from "hitwire/mods";
import { refusal } from "../text.ts";

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

const MAX_FILE_BYTES = 4_000_000;

export async function readFile(file: File): Promise<TextFile> {
  if (file.size > MAX_FILE_BYTES) throw refusal("It is over 4 MB, which no config is; choose another file.");
  const buffer = await file.arrayBuffer().catch(() => Promise.reject(refusal("It cannot be read; choose a file.")));
  const { text, problems } = readText(new Uint8Array(buffer));
  // It would be kept, and saved again, without its lost letters.
  if (problems[0]) throw refusal(`Line ${problems[0].line}: ${problems[0].message}`);
  return { name: file.name, text };
}
