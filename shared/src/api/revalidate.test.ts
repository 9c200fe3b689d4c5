import { once } from "node:events";
import { createServer } from "node:http";
import { revalidating } from "./revalidate";

test("an unchanged reply is not sent twice, nor shown to another session", async () => {
  let version = "1";
  const statuses = [];
  const server = createServer((request, response) => {
    const unchanged = request.headers["if-none-match"] === version;
    statuses.push(unchanged ? 304 : 200);
    response.writeHead(statuses.at(-1), { ETag: version }).end(unchanged ? undefined : `list ${version}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const send = revalidating();
  const call = { method: "GET", url: `http://127.0.0.1:${server.address().port}/` };
  const poll = async (bearer) => (await send(call, bearer)).text();
  try {
    expect([await poll("a"), await poll("a")]).toEqual(["list 1", "list 1"]);
    version = "2";
    expect([await poll("a"), await poll("b")]).toEqual(["list 2", "list 2"]);
    expect(statuses).toEqual([200, 304, 200, 200]);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
