import { createServer, type Server } from "node:http";
import finalhandler from "finalhandler";
import serveStatic from "serve-static";

/** Serves a folder's files as they are at each request. A request that fails gets an error status. */
export function staticServer(folder: string): Server {
  const files = serveStatic(folder);
  return createServer((request, response) => {
    // Outside production, an error page would show the stack, with this computer's paths.
    const finish = finalhandler(request, response, { env: "production" });
    try {
      files(request, response, finish);
    } catch (error) {
      // The library throws on an address that it cannot parse.
      finish(Object.assign(error as Error, { status: 400 }));
    }
  });
}
