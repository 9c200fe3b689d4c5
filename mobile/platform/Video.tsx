import type { ReactElement } from "react";
import { Platform } from "react-native";
import { WebView } from "react-native-webview";

export interface VideoProps {
  /** A player's embed page, or a video file. */
  url: string;
  title: string;
}

export function Video({ url, title }: VideoProps): ReactElement {
  return (
    <WebView
      source={{ uri: url }}
      aria-label={title}
      allowsInlineMediaPlayback
      allowsFullscreenVideo
      containerStyle={{ flex: 0, aspectRatio: 16 / 9, marginTop: Platform.OS === "ios" ? 18 : 0 }}
    />
  );
}
