import { once } from "node:events";
import { createServer } from "node:http";

/** A server of the test's own, on a free local port. */
export async function startSite(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}/`,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
