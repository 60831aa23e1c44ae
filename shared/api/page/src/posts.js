// The posts behind an entry: a few at first, and all of them on request.

import { h } from "preact";
import { useState } from "preact/hooks";
import { asApiError, entryPath, request } from "./api.js";
import { timestamp } from "./days.js";
import { section } from "./dialog.js";
import { count, number } from "./labels.js";

const PAGE_POSTS = 100;

/** @type {Record<string, string>} */
const ESCAPES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

/** Archives of posts are often escaped for HTML, some twice over. @param {string} text */
const unescaped = (text) => text.replace(/&(?:amp;)*(amp|lt|gt|quot|#39);/g, (_, name) => ESCAPES[name]);

/** @param {Evidence} post @param {string} lang */
const quote = ({ id, text, url = "", created_at: written }, lang) => h("li", null,
  text && h("blockquote", { lang, dir: "auto" }, unescaped(text)),
  h("p", { class: "quiet" }, `${timestamp(written)} · `,
    /^https?:\/\//i.test(url) ? h("a", { href: url, target: "_blank", rel: "noopener noreferrer nofollow" }, "Open the post") : `post ${id}`));

/** @param {{entry: Detail}} props */
export function Posts({ entry }) {
  const [listed, setListed] = useState(/** @type {{posts: Evidence[], next?: string} | undefined} */ (undefined));
  const [problem, setProblem] = useState("");

  async function loadMore() {
    try {
      const page = await request(`${entryPath(entry.id)}/posts`, { limit: PAGE_POSTS, cursor: listed?.next ?? "" });
      setListed({ posts: [...(listed?.posts ?? []), ...page.posts], next: page.next });
      setProblem("");
    } catch (error) {
      setProblem(asApiError(error).message);
    }
  }

  // The examples stay first, so that the list only grows at its end.
  const isExample = (/** @type {Evidence} */ post) => entry.evidence.some(({ id, created_at: at }) => id === post.id && at === post.created_at);
  const posts = [...entry.evidence, ...(listed?.posts.filter((post) => !isExample(post)) ?? [])];
  const hasMore = listed ? Boolean(listed.next) : posts.length < entry.posts;
  return section(posts.length < entry.posts ? `${number(posts.length)} of its ${count(entry.posts, "post")}` : `Its ${count(posts.length, "post")}`,
    h("ul", { class: "evidence" }, posts.map((post) => quote(post, entry.lang))),
    hasMore && h("p", null, h("button", { class: "button", onClick: loadMore }, listed ? "Show more posts" : "Show all posts")),
    listed && !hasMore && posts.length < entry.posts && h("p", { class: "quiet" }, "The others may not be shown, or are no longer kept."),
    problem && h("p", { class: "problem", role: "alert" }, problem));
}
