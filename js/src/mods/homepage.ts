/** An `https` address with no user in it, which could pass for another site's name; or else `null`. */
export function homepageOf(text: unknown): string | null {
  try {
    const { protocol, username, password } = new URL(text as string);
    return typeof text === "string" && protocol === "https:" && !username && !password ? text : null;
  } catch {
    return null;
  }
}
