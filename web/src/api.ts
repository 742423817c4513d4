import { t } from "./lines";

/** Fetches from the host. A failure throws an Error whose message is fit to show. */
export async function request(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error(t("unreachable"));
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? t("refused", { status: response.status }));
}

export function post(path: string, body: object, signal?: AbortSignal): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

export async function get<Value>(path: string): Promise<Value> {
  return (await request(path)).json();
}
