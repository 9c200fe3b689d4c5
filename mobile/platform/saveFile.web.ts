export async function saveFile(name: string, mimeType: string, content: ArrayBuffer): Promise<void> {
  const href = URL.createObjectURL(new Blob([content], { type: mimeType }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the file after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
