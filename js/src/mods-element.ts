export function defineModsElement(): void {}
