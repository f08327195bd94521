import { expect, test } from "vitest";
import { explainRefusal } from "./refusal.ts";

test.each([
  ["Error: listen EPERM: operation not permitted /tmp/tsx-0/5.pipe", "sandboxChecks"],
  [
    "  _socket.socket.__init__(self, family)\n  ~~~^^^\nPermissionError: [Errno 1] Operation not permitted",
    "Unix",
  ],
  ["Read-only file system (os error 30)", "allowWrite"],
  ["curl: (56) CONNECT tunnel failed, response 403", "allowDomains"],
  ["getaddrinfo EAI_AGAIN example.com", "allowDomains"],
  ["connect ECONNREFUSED 127.0.0.1:5432", "sandboxChecks"],
])("%j has a remedy", (output, remedy) => {
  expect(explainRefusal(output)).toContain(remedy);
});

test("an ordinary failure is not blamed on the sandbox", () => {
  expect(explainRefusal('Could not resolve "./socket.js"\n./test.sh: Permission denied')).toBeUndefined();
});
