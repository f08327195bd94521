import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

const headers = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "Cache-Control": "no-store",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

/** Any port, since an SSH tunnel may change it. The name is what tells a rebound domain from this machine. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Turns away requests that another site made the browser send. */
export const ownPageOnly: MiddlewareHandler = async (c, next) => {
  for (const [name, value] of Object.entries(headers)) c.header(name, value);
  const [host = "", origin] = [c.req.header("host"), c.req.header("origin")];
  if (!LOOPBACK.test(host)) return c.json({ error: "Open the dashboard at 127.0.0.1 or localhost." }, 403);
  if (origin !== undefined && origin !== `http://${host}`) {
    return c.json({ error: "Only the dashboard's own page may ask." }, 403);
  }
  return next();
};

const digest = (text: string) => createHash("sha256").update(text).digest();

/** A header, not a cookie: browsers send cookies to every port of a host. */
export const requireToken =
  (token: string): MiddlewareHandler =>
  async (c, next) =>
    timingSafeEqual(digest(c.req.header("authorization") ?? ""), digest(`Bearer ${token}`))
      ? next()
      : c.json({ error: "The token is missing or wrong. Open the address that `muster ui` printed." }, 401);
