const escapeField = (text: string): string => text.replace(/[\\;,:"]/g, "\\$&");

/** The text of the QR code that a phone's camera reads as "join this network". */
export function joinCode(ssid: string, key: string): string {
  return `WIFI:T:WPA;S:${escapeField(ssid)};P:${escapeField(key)};;`;
}
