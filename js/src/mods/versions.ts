import valid from "semver/functions/valid.js";

/** As semver has it, so `"1.0"` is 1.0.0; or `null` if it is no version. */
export function versionOf(typed: string | null | undefined): string | null {
  const padded = typed
    ?.trim()
    .replace(/^v?(\d+)(\.\d+)?(\.\d+)?(?=$|[-+a-z])/i, (_, major, minor = ".0", patch = ".0") => major + minor + patch);
  return valid(padded, { loose: true });
}
