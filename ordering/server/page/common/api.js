// Calls the server. Addresses are relative, so that the page also works behind a proxy.

import { plainly } from "./words.js";

const UNREACHABLE = "The server did not answer. Check that “ordering serve” is still running. Your work is still here.";
const NO_TOKEN = "The server no longer knows this browser. Open the address that it printed when it started.";
const POLL = 700; // milliseconds

// An error whose message is fit to show. `actions` are [label, function], and replace "Try again".
export class Problem extends Error {
  constructor(message, actions) {
    super(message);
    this.actions = actions;
  }
}

async function call(path, { body, signal, method = "POST", read = "json" }) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(path, { method, signal, headers, body: JSON.stringify(body) });
    if (response.ok) return await response[read]();
  } catch {
    signal?.throwIfAborted();
    throw new Problem(UNREACHABLE);
  }
  const { error } = (await response.json().catch(() => null)) ?? {};
  if (response.status === 401) throw new Problem(NO_TOKEN);
  throw new Problem(typeof error === "string" ? plainly(error) : `The server failed, with status ${response.status}.`);
}

// An answer that had arrived just before its request was given up is dropped too.
async function request(path, options) {
  const answer = await call(path, options);
  options.signal?.throwIfAborted();
  return answer;
}

export const post = (path, body, signal) => request(path, { body, signal });
export const postForFile = (path, body, signal) => request(path, { body, signal, read: "blob" });
export const listModels = (signal) => request("v1/models", { method: "GET", signal });

export async function listModelsSoon(signal) {
  await new Promise((resolve) => setTimeout(resolve, POLL));
  return listModels(signal);
}
