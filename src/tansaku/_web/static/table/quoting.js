// Putting what someone typed into a command's line.

/** Gives a name as a command takes it. Unquoted, the 2 of ゴブリン 2 would be read as the next argument. */
export function quoted(typed) {
  const name = typed.trim();
  if (!/\s/.test(name)) return name;
  return name.includes('"') ? `『${name}』` : `"${name}"`;
}
