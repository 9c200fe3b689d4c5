import Fuse from "fuse.js";
import { t } from "./strings";

const ids = [
  "code",
  "offline",
  "pause",
  "bedtime",
  "unknownDevice",
  "siteBlocked",
  "wifi",
  "guests",
  "vpn",
  "dataCap",
  "replace",
  "privacy",
] as const;

export interface Article {
  id: string;
  title: string;
  /** Paragraphs, with a line break between them. */
  body: string;
}

export const articles: Article[] = ids.map((id) => ({ id, title: t(`${id}Title`), body: t(id) }));

const index = new Fuse(articles, {
  keys: [{ name: "title", weight: 4 }, "body"],
  threshold: 0.25,
  ignoreLocation: true,
  includeScore: true,
});

const mostWords = 12;

/** Best first. Each word is looked up alone, so that a whole question works as well as a keyword. */
export function searchArticles(question: string): Article[] {
  const words = question.match(/[\p{L}\p{N}-]{3,32}/gu)?.slice(0, mostWords);
  if (!words) return articles;
  const relevance = new Map<Article, number>();
  for (const word of words) {
    const hits = index.search(word);
    // A word that most articles hold, such as "the", says little.
    for (const { item, score = 1 } of hits) {
      relevance.set(item, (relevance.get(item) ?? 0) + (1 - score) / hits.length);
    }
  }
  const cutOff = Math.max(...relevance.values()) / 3;
  return [...relevance]
    .filter(([, weight]) => weight >= cutOff)
    .sort(([, a], [, b]) => b - a)
    .map(([article]) => article);
}
