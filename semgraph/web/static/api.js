// Calls to the REST API, for the library in the address.

import { address } from "./address.js";

const TOKEN = "semgraph-token";

export const setToken = (token) => sessionStorage.setItem(TOKEN, token);

async function request(path, query, options = {}) {
  const given = Object.entries({ library: address().library, ...query }).filter(([, value]) => value !== "");
  const token = sessionStorage.getItem(TOKEN);
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${path}?${new URLSearchParams(given)}`, { ...options, headers }).catch(() => {
    throw new Error("The server does not answer. Is “semgraph serve” still running?");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  throw Object.assign(new Error(problem.error), { status: response.status });
}

export const get = async (path, query) => (await request(path, query)).json();
export const getFile = async (path) => (await request(path)).blob();

export async function post(path, body, query) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await request(path, query, options)).json();
}
