import { radius } from "@porchlight/shared";
import type { ReactElement } from "react";
import type { VideoProps } from "./Video";

export function Video({ url, title }: VideoProps): ReactElement {
  const style = { width: "100%", aspectRatio: "16 / 9", border: 0, borderRadius: radius.lg };
  return <iframe src={url} title={title} allow="fullscreen" referrerPolicy="strict-origin" style={style} />;
}
