/** The origin of an address as someone types or pastes it. HTTPS unless it says otherwise. */
export function serverOrigin(typed: string): string | undefined {
  const address = typed.trim();
  if (/\s/.test(address)) return undefined;
  try {
    const url = new URL(address.includes("://") ? address : `https://${address}`);
    const usable = /^https?:$/.test(url.protocol) && url.hostname !== "" && url.username === "";
    return usable ? `${url.protocol}//${url.host.toLowerCase()}` : undefined;
  } catch {
    return undefined;
  }
}
