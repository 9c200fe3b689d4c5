import { File, Paths } from "expo-file-system";
import { shareAsync } from "expo-sharing";

/** Hands a file to the owner: through the share sheet on a phone, and as a download in a browser. */
export async function saveFile(name: string, mimeType: string, content: ArrayBuffer): Promise<void> {
  const file = new File(Paths.cache, name);
  file.create({ overwrite: true });
  file.write(new Uint8Array(content));
  await shareAsync(file.uri, { mimeType });
}
