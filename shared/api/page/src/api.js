// Requests to the API, with the reader's token if there is one.

import { stored } from "./storage.js";

const TIMEOUT_MS = 30_000;

/** The two are kept apart because a feed's address may hold only the first. */
export const readToken = stored("sessionStorage", "read token", "");
export const writeToken = stored("sessionStorage", "write token", "");

export const currentToken = () => writeToken.get() || readToken.get();

// A token in the address moves to this tab's storage, so that a copied link does not carry it.
const tokenInAddress = new URLSearchParams(location.search).get("token");
if (tokenInAddress) {
  readToken.set(tokenInAddress);
  history.replaceState(null, "", location.pathname + location.hash);
}

export class ApiError extends Error {
  /** @param {number} status 0 if there was no answer @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {Params} params empty ones are left out */
export function address(path, params = {}) {
  const url = new URL(path, location.href);
  for (const [name, value] of Object.entries(params)) {
    if (value !== "") url.searchParams.set(name, String(value));
  }
  return url.href;
}

/** @param {string} id */
export const entryPath = (id) => `v1/events/${encodeURIComponent(id)}`;

/** A header holds bytes and no control characters, so the token goes as UTF-8. @param {string} token */
const bearer = (token) => `Bearer ${String.fromCharCode(...new TextEncoder().encode(token.replace(/\p{Cc}/gu, " ")))}`;

let underWay = new AbortController();

/** Fails every request under way. */
export function abandonRequests() {
  underWay.abort();
  underWay = new AbortController();
}

/** @typedef {{method?: string, body?: object, token?: string, timeout?: number}} Sending */

/** @param {string} path @param {Params} [params] @param {Sending} [sending] */
export async function requestText(path, params, { method, body, token = currentToken(), timeout = TIMEOUT_MS } = {}) {
  let response, text;
  try {
    response = await fetch(address(path, params), {
      method, body: body && JSON.stringify(body),
      cache: "no-cache", // ask with the ETag, so that a view never shows older data than the status
      headers: token ? { Authorization: bearer(token) } : {},
      signal: AbortSignal.any([underWay.signal, AbortSignal.timeout(timeout)]),
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, "The server does not answer.");
  }
  if (response.ok) return text;
  const explained = response.headers.get("Content-Type")?.includes("problem+json");
  throw new ApiError(response.status, explained ? JSON.parse(text).detail : `The server answered ${response.status}.`);
}

/** @param {string} path @param {Params} [params] @param {Sending} [sending] @returns {Promise<any>} */
export const request = async (path, params, sending) => JSON.parse(await requestText(path, params, sending));

/** @param {unknown} error */
export const asApiError = (error) => (error instanceof ApiError ? error : new ApiError(0, "The server's answer could not be read."));
